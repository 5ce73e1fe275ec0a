"""Every tuned number and tolerance, once, with its unit and its purpose. `docs/physics.md` has the measurements."""

# The engine. Bullet's fixed margins suit bodies a few units across, so inside it we use centimetres and grams.
MM_PER_UNIT = 10.0
GRAVITY_MM_S2 = 9810.0
HULL_MARGIN_MM = 0.01  # Bullet grows every hull by 0.001 units whatever it is told, so we shrink them by as much
STEPS_PER_S = 960
FINE = 4  # times as many steps, for the second look that every fall gets
SOLVER_ITERATIONS = 20
WARM_START = 0.85  # higher makes towers sway; lower lets them creep
CONTACT_ERP = 0.08  # share of a penetration that one step corrects

# Poses are read once a tick, and contact forces once every few ticks.
TICKS_PER_S = 60
STEPS_PER_TICK = STEPS_PER_S // TICKS_PER_S
TICKS_PER_CONTACT_SAMPLE = 3

TABLE_RADIUS_MM = 350.0  # a piece whose centre of mass passes the edge has fallen off

# Placing.
MAX_OVERLAP_MM = 0.2  # deeper than this is a mistake in the scene; shallower is rounding, and is parted
TOUCH_MM = 0.0002  # nearer than this is touching
PARTED_MM = 0.002  # an overlap this shallow is what a resting contact has anyway
GRAZE_MM = 0.004  # a lowered piece slides past a neighbour that it overlaps by less than this

# Reading.
REST_MM = 0.05  # at rest: no point has moved further than this...
REST_S = 0.5  # ...for this long
SETTLE_LIMIT_S = 10.0  # after this an act is judged as it lies
SEATING_MM = 3.0  # a stable piece may seat itself by this much
FOOTPRINT_MM = 0.04  # a corner this near to the floor touches it
GROUND_SHARE = 0.01  # of its weight, from the floor: on the ground
CARRY_SHARE = 0.05  # of its weight, from another piece: carried
SIDE_TOUCH_DEG = 10.0  # a contact normal this near to horizontal carries nothing
