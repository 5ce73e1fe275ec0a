"""Every tuned number and tolerance, once, with its unit and its purpose. `docs/physics.md` has the measurements."""

# The engine. Bullet's fixed margins suit bodies a few units across, so inside it we use centimetres and grams.
MM_PER_UNIT = 10.0
GRAVITY_MM_S2 = 9810.0
HULL_MARGIN_MM = 0.01  # Bullet grows every hull by 0.001 units whatever it is told, so we shrink them by as much
STEPS_PER_S = 960
FINE = 4  # times as many steps, for the second look that a fall gets
FINEST = 16  # and for a third, if statics says that it should have stood
TALL_MM = (290.0, 370.0)  # a stack whose highest centre passes these is judged at twice and three times the rate
SOLVER_ITERATIONS = 20
WARM_START = 0.85  # higher makes towers sway; lower lets them creep
CONTACT_MERGE = 0.004  # of a body's radius. At Bullet's 0.02 the two edges of a long thin foot count as one
CONTACT_ERP = 0.08  # share of a penetration that one step corrects

# A world that holds a thin piece, or pieces of very unlike weight, takes finer steps while it needs them.
THIN_MM = 4.0
STRIDE = 0.4  # of the thinnest piece: the furthest that anything may go in one step
UNLIKE_WEIGHTS = 40.0  # a piece is light if another is this many times as heavy
LOADED_FINENESS = 2.7  # for a light piece under such a one. It grows with the root of the load
SQUEEZE_MM = 0.08  # the furthest that a light piece may be pressed into anything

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

# Proofs by statics. Each limit keeps them to what the simulation, with its slightly soft contacts, also finds.
FLAT_MM = 0.0001  # corners this near to one height make a level face
LEVEL_MM = 0.01  # level faces this near to each other touch
PROOF_MARGIN_MM = 0.25  # a proven stack balances without the outer this much of each contact...
PROOF_HEIGHT_MM = 340.0  # ...and past this height the margin grows with its square
PROOF_OVERHANG_MM = 0.1  # a proven fall has a centre of mass this far past its support...
PROOF_SWING_MM = SEATING_MM + 1  # ...and room to swing this far
PROOF_CLEAR_MM = 0.1  # pieces this far apart take no load from each other
PROOF_LEAST_FRICTION = 0.1
PROOF_MOST_LOAD = 100.0  # times its own weight, on any piece
PROOF_MOST_PIECES = 40  # in one connected stack

# The hand. Forces are in weights of the held piece, so that it feels the same whatever it holds.
HOVER_MM = 3.0  # it rides this far above whatever is under it
LIFT_RANGE_MM = (-90.0, 90.0)  # what the wheel can add to that
HIGHEST_MM = 600.0
LOOK_AHEAD_MM = 90.0
SIDE_CLEARANCE_MM = 0.12  # it passes no nearer than this to a neighbour
NESTLE_MM = 4.0  # aimed low and this little into a neighbour, a piece stays beside it instead of climbing it
CARRY_MM_S = 650.0
PRESS_MM_S = 70.0  # the most, where it might touch something
TOUCH_DOWN_MM_S = 20.0
TURN_RAD_S = 11.0
PURSUIT_PER_S = 19.0  # speed asked for, for each millimetre or radian still to go
GRIP_PER_S = 260.0  # acceleration applied, for each unit of speed that is missing
SIDE_FORCE = 1.6
UP_FORCE = 3.5  # it never pushes down: the most that presses on a tower is the piece's own weight
TORQUE = 1.2  # times the piece's radius
LET_GO_TICKS = 5  # the grip fades over this long
PATIENCE_TICKS = 12  # a released piece that has been stuck this long is set down where it is
QUIETEST_CLACK_MM_S = 15.0
