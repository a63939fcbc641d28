"""Objectives the slow and obvious way, sharing no code with the engine. It keeps a score of its own."""

from tests.engine.slow_rules import gap, touches


class Scorer:
    def __init__(self, battle):
        self.battle, self.held, self.escaped, self.carriers, self.home = battle, [0, 0], set(), {}, set()
        self.width, self.height = len(battle.rows[0]), len(battle.rows)

    def place(self, square):
        return square % self.width, square // self.width

    def runners(self, objective):
        own = (m for m in self.battle.models.values() if m.side == objective.side)
        return [m for m in own if objective.troop in (None, m.troop)]

    def is_on(self, model, edge):
        x, y = self.place(model.at)
        return {"top": y == 0, "bottom": y == self.height - 1, "left": x == 0, "right": x == self.width - 1}[edge]

    def inches(self, model, move):
        for index, carrier in self.carriers.items():
            move = -(-move // 2) if carrier is model and index not in self.home else move
        return move

    def most_near(self, square):
        here = self.place(square)
        near = [
            m for m in self.battle.models.values() if m.shields and (m.at == square or touches(self.place(m.at), here))
        ]
        counts = [sum(m.side == side for m in near) for side in (0, 1)]
        side = None if counts[0] == counts[1] else counts.index(max(counts))
        return side, sorted((m for m in near if m.side == side), key=lambda m: gap(self.place(m.at), here))

    def moved(self, model):
        for index, objective in enumerate(self.battle.objectives):
            if objective.kind == "escape" and model in self.runners(objective) and self.is_on(model, objective.edge):
                self.escaped.add(model.number)
                return
            self.bring_home(index, model)

    def bring_home(self, index, model):
        if (
            self.carriers.get(index) is model
            and index not in self.home
            and self.is_on(model, ("top", "bottom")[model.side])
        ):
            self.home.add(index)
            self.held[model.side] += self.battle.objectives[index].points

    def turn_ends(self):
        for index, objective in enumerate(self.battle.objectives):
            last = self.carriers.get(index)
            side, near = self.most_near(last.at if last else objective.at)
            if objective.kind == "hold" and side is not None:
                self.held[side] += objective.points
            elif objective.kind == "carry" and near and index not in self.home and not (last and last.shields):
                self.carriers[index] = near[0]
                self.bring_home(index, near[0])

    def score(self, waiting, is_over):
        """`waiting` holds the numbers of the models that are in reserve."""
        score, alive = list(self.held), self.escaped | waiting
        for each in self.battle.objectives:
            models = self.runners(each)
            dead = sum(not (m.shields or m.number in alive) for m in models)
            away = sum(m.number in self.escaped for m in models)
            if each.kind == "escape":
                score[each.side] += each.points * away
                score[1 - each.side] += each.points * (len(models) - away if is_over else dead)
            elif each.kind == "kill" and (dead == len(models) or is_over):
                score[each.side != (dead == len(models))] += each.points
        return tuple(score)
