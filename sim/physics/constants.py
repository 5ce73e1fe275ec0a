"""The engine's tuned numbers, each with its unit and its purpose. The others are in `tolerances.py`."""

import math

from tada.sim.state.layout import GRAVITY_MM_S2 as GRAVITY_MM_S2
from tada.sim.state.layout import SEATING_MM as SEATING_MM
from tada.sim.state.layout import SETTLE_LIMIT_S as SETTLE_LIMIT_S

# The engine. Bullet's fixed margins suit bodies a few units across, so inside it we use centimetres and grams.
MM_PER_UNIT = 10.0
HULL_MARGIN_MM = 0.01  # Bullet grows every hull by 0.001 units whatever it is told, so we shrink them by as much
SHARPEST_SHRINK = 4.0  # times that: a corner that would move further is too sharp to be shrunk simply
TIP_SHRINK_MM = 0.03  # such a corner moves this far, so that the margin round it keeps off a wall that it leans on
STEPS_PER_S = 960
FINE = 4  # times as many steps, for the second look that a doubtful fall gets
FINEST = 16  # the most that any world takes
TALL_MM = (160.0, 330.0)  # a stack whose highest centre passes these is judged at twice and three times the rate
SOLVER_ITERATIONS = 30
WARM_START = 0.75  # the share of the last step's loads that the solver starts from. Higher makes towers sway
CONTACT_MERGE = 0.004  # of a body's radius. At Bullet's 0.02 the two edges of a long thin foot count as one
CONTACT_ERP = 0.1  # the share of an overlap that one step corrects...
ANCHOR_ERP = 0.1  # ...and of the slip of a contact that should stick
BEDDING_STEPS = ((8, 8), (4, 4), (2, 2))  # after a body is made: so many steps, each such a part of a usual one
LETTING_GO_ROUNDS = 3  # of those, for pieces that start at rest
FASTEST_UNITS_S = 10_000.0  # Bullet's limit on a multibody's speed and spin, which is 100 unless it is told
FLOOR_REACH_MM = 1000.0  # of the slab that sliders have for a floor

# Sliding.
SLIDE_MM_S = 3.0  # a contact that slips faster than this is sliding...
CLIPPED_TICKS = 4  # ...and its pieces are clipped for this long after
RATTLE_RAD_S = 1.0  # a slider may turn this fast for want of contact points
MOST_CLIPPED_CORNERS = 56  # clipping two parts takes too long if they have more than about this many each
SLIDER_SOFTNESS = 0.03  # for each of its parts: how readily a contact gives way, against how readily its load does
SLIDER_ERP = 0.2  # the share of an overlap that one step corrects under a slider. More makes it hop
SPINNING = 0.02  # a slider spins if that gives its furthest point this share of its speed
FLYING_MM_S = 600.0  # a piece this fast has no use for the cone, whose solver is the worse one in a crash
WEDGE_SINE = 0.2  # a piece that slides on faces at a wider angle than this is wedged between them
CONE_EXCESS = 0.01  # of a pair's load: more friction than this outside the cone calls for the solver that has one...
NEAR_LIMIT = 0.97  # ...and so does this share of all the friction that the pair can have

# Rolling.
ROLLING = 0.015  # the arm of rolling resistance, as a share of the height of the nearer centre over the contact...
LEAST_ROLLING_MM = 0.1  # ...and its least length
ROLLING_FADE = 0.5  # the most of a pair's turning that it takes in one tick
LEAST_ROLL_MM_S = 0.4  # at a piece's furthest point. Slower turning is the solver's own jitter, and is left alone
LEAST_ROLL_SINE = 0.3  # a piece whose axis is nearer than this to the contact's normal spins, and does not roll
SWAY_RAD_S = 0.3  # a pair that turns more slowly than this...
FLAT_MM = 3.5  # ...on a contact wider than this is not rolling
SHARP_DEG = 35.0  # faces that meet at more than this make an edge, and at less, a curve
SAME_CORNER_MM = 0.1  # a corner this near to a contact is the one that touches

# A world that holds a thin piece, or pieces of very unlike weight, takes finer steps while it needs them.
THIN_MM = 4.0
STRIDE = 0.4  # of the thinnest piece: the furthest that anything may go in one step
SIDE_FORCE = 1.6  # in a piece's own weights: the hardest that a hand may push it sideways
UNLIKE_WEIGHTS = 15.0  # a piece is light beside one that is this many times as heavy, or under such a load...
LOADED_FINENESS = 0.5  # ...and then needs this fineness, times the root of that number
BURDEN_MEMORY = 0.95  # a load is forgotten slowly, by this factor in each tick: a flickering fineness shakes a stack
LOADING_TICKS = 5  # it takes so long for new pieces to land, and for their loads to be known
STRIKING_WEIGHTS = 40.0  # a piece this many times as heavy may go a whole stride into a light one in a step
SQUEEZE_MM = 0.08  # the furthest that a light piece may be pressed into anything
LEANING_MM = 1.0  # a heavy piece this near to a light one may be leaning on it

# Poses are read once a tick, and contact forces once every few ticks.
TICKS_PER_S = 60
STEPS_PER_TICK = STEPS_PER_S // TICKS_PER_S
TICKS_PER_CONTACT_SAMPLE = 3
LIMIT_TICKS = round(SETTLE_LIMIT_S * TICKS_PER_S)

TABLE_RADIUS_MM = 350.0  # a piece whose centre of mass passes the edge has fallen off

# Placing.
MAX_OVERLAP_MM = 0.2  # deeper than this is a mistake in the scene; shallower is rounding, and is parted
OVERLAP_SAMPLES = 150  # the most points at which the overlap of two meshes is measured
TOUCH_MM = 0.0002  # nearer than this is touching
PARTED_MM = 0.002  # an overlap this shallow is what a resting contact has anyway
GRAZE_MM = 0.004  # a lowered piece slides past a neighbour that it overlaps by less than this
SNUG_MM = 0.02  # a scene whose overlaps are all shallower than this is left as it is
LEAST_STOPPING_RISE = 0.01  # a face whose normal rises less stops nothing that is lowered past it
WALL_RISE = 0.5  # a face whose normal rises less is a wall: pieces are parted from it sideways
PARTING_MM = 2.0  # the furthest that parting is expected to move a piece
MOST_PARTING_ROUNDS = 400
MOST_SINKING_ROUNDS = 50

# Building a layout again.
ALOFT_MM = 20_000.0  # pieces wait up here, out of the way, until it is their turn
RESTS_ON_MM = 0.3  # a piece this near above another rests on it
CLEAR_MM = 0.02  # parted neighbours are left this far apart
NEIGHBOUR_MM = 20.0  # pieces that were meant to be this near keep their sides when they are parted

# Reading.
REST_MM = 0.05  # at rest: no point has moved further than this...
REST_S = 0.5  # ...for this long
FOOTPRINT_MM = 0.04  # a corner this near to the floor touches it
GROUND_SHARE = 0.01  # of its weight, from the floor: on the ground
CARRY_SHARE = 0.05  # of its weight, from another piece: carried
SIDE_TOUCH_DEG = 10.0  # a contact normal this near to horizontal carries nothing
LEAST_RISE = math.sin(math.radians(SIDE_TOUCH_DEG))
REACH_MM = 0.1  # gaps up to this are looked at

# Holding.
STEADY_S = 2.0  # pieces that are in a stable balance are stepped for at least this long...
STEADY_MM_S = 0.005  # ...and until they stray less than this for each second that they are watched

# Pieces that are in balance, and are not stepped.
WAKE_MM = 3.0  # they join the simulation when something could come this near in the next tick
CALM_DEG = 15.0  # an act that could tilt this far is in no peril
