missed = []


def report(measure, found, target, is_met):
    """One row of the table in docs/performance.md."""
    if not is_met:
        missed.append(measure)
    print(f"| {measure} | {found} | {target} | {'met' if is_met else 'MISSED'} |", flush=True)
