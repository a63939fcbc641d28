-- Every table now keeps a rewind for each of its latest plays. An older play is undone by folding from the start.
DROP TABLE checkpoints;

-- A rewind now has the same shape whatever parts a game has: those parts as they were, and which keys had changed.
UPDATE rewinds SET rewind = json_object(
    'was', json_object(
        'scene', json(json_extract(rewind, '$.scene')),
        'battle', json(json_extract(rewind, '$.battle')),
        'cast', json((
            SELECT json_group_object(key, json(value)) FROM json_each(rewind, '$.cast') WHERE type = 'object'
        )),
        'tracks', json((
            SELECT json_group_object(key, json(value)) FROM json_each(rewind, '$.tracks') WHERE type = 'object'
        ))
    ),
    'changed', json_remove(
        json_object(
            'scene', json_array(),
            'battle', json_array(),
            'cast', json((SELECT json_group_array(CAST(key AS INTEGER)) FROM json_each(rewind, '$.cast'))),
            'tracks', json((SELECT json_group_array(CAST(key AS INTEGER)) FROM json_each(rewind, '$.tracks'))),
            'heirs', json(json_extract(rewind, '$.new_heirs'))
        ),
        iif(json_extract(rewind, '$.changed_battle'), '$.nothing', '$.battle')
    )
)
WHERE json_valid(rewind);
