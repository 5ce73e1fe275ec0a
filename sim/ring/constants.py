"""Every tuned number of the hand and the live ring, once, with its unit and its purpose."""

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
UP_FORCE = 3.5  # it never pushes down: the most that presses on a tower is the piece's own weight
TORQUE = 1.2  # times the piece's radius
LET_GO_TICKS = 5  # the grip fades over this long
PATIENCE_TICKS = 12  # a released piece that has been stuck this long is set down where it is
QUIETEST_CLACK_MM_S = 15.0
ARRIVED_MM = 0.06  # a released piece starts down once it is this near its aim...
ARRIVED_DEG = 0.4  # ...and its turn
TOUCHING_MM = 0.03  # the grip opens this near to the landing
LONGEST_RELEASE_S = 4.0
EDGE_MM = 25.0  # the hand keeps this far inside the table's edge
TURN_STEP_DEG = 15.0
MEANT_DEG = 3.0  # a piece this near to a whole number of steps was turned there on purpose
LONG_SLOPE_MM = 9.0  # a part with a slope this high gets more than one box
SLACK_MM = 0.6  # a resting piece counts as above what it rests on, though their boxes overlap this much

# The free hand.
PINCH_MM = 5.0  # the fingers hold a piece level if its centre of mass is no further than this to one side of them
SWING_LOSS_PER_S = 25.0  # of a hanging piece's turning, so that it swings once or twice
TURNING_TICKS = 40  # the fingers take a firm hold for at most this long, to turn a piece as they are told
BACKSTAGE_MM = 40.0  # it steps over what waits beyond the border and this far forward, and over nothing else

# Aiming with a pointer.
NEAR_MISS_MM = 1.2  # a ray that passes this near to a piece picks it, if it meets no other
WINGS_BACK_MM = 45.0  # how far behind the act's plane a piece may be put down beside the ring
NUDGE_MM = 20.0  # a piece keeps the offset of its grip until it has gone this far
SLIP_MM = 60.0  # over this much travel, the pointer slips from a piece's grip to its feet
HIGHEST_GRIP_MM = 34.0  # a piece that is grabbed higher was not on the floor...
USUAL_GRIP_MM = 12.0  # ...and is taken to be held this far above its feet
GRIP_SLACK_MM = 5.0  # a piece joins a row though the pointer is this far above its grip...
FEET_SLACK_MM = 2.5  # ...or below its feet
AT_ITS_FEET_MM = 2.5  # a pointer this low on a tall piece means the floor
SAME_ROW_MM = 3.0
NEIGHBOUR_MM = 75.0  # a piece this near offers its row: a beam could join the two
ONE_ROW_MM = 30.0  # a piece no deeper than this is stood on in its own row...
ONE_PLANE_MM = 15.0  # ...and one no deeper than this, even with Depth
RIM_MM = 4.0  # an aim at a deeper piece keeps this far inside its edge
FROM_THE_SIDE = 1.5  # a ray that goes this many times as far along x as along y looks at the act from its side
GRAZING = 0.08  # a ray this level cannot tell depths apart
FROM_ABOVE = 0.85  # a ray this steep cannot tell heights apart
OBLIQUE = 0.8  # a ray with less of its length than this along y meets the act's plane at a slant

# The rows of pieces backstage.
ROW_MM = 250.0
GAP_MM = 7.0
AISLE_MM = 70.0  # left open in the middle of the first row, if there is room, so that the act can be seen
ROW_GAP_MM = 13.0

# Keeping time.
FLYING_STEPS = 6  # in a tick, for a carried piece that is clear of everything. GRIP_PER_S must stay under their rate
COASTING_TICKS = 2.6  # a piece that is clear for this long may keep its plan for a second tick
DELICATE_DEG = 2.0  # soft contacts may drop a group with less margin than this...
DELICATE_PIECES = 16  # ...or with more pieces, so it opens asleep...
MOST_SLEEPERS = 300  # ...in a ring that is small enough for statics to be quick
DELICATE_FINENESS = 2  # times the usual steps, once such a group is awake...
INTACT_MM = 1.0  # ...until one of its pieces has gone this far
READ_AFTER_S = 0.2  # of stillness, so that the score answers sooner than the judge's rest rule would
PHYSICS_BUDGET_S = 0.03  # for each frame; rings too full to keep up run slow, and all else stays alive
NEWS_KEPT = 120  # the latest impacts, set-downs and falls, from which snapshots are told
