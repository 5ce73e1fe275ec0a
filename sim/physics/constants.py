"""Every tuned number and tolerance, once, with its unit and its purpose. `docs/physics.md` has the measurements."""

import math

from tada.sim.state.layout import GRAVITY_MM_S2 as GRAVITY_MM_S2
from tada.sim.state.layout import SEATING_MM as SEATING_MM
from tada.sim.state.layout import SETTLE_LIMIT_S as SETTLE_LIMIT_S

# The engine. Bullet's fixed margins suit bodies a few units across, so inside it we use centimetres and grams.
MM_PER_UNIT = 10.0
HULL_MARGIN_MM = 0.01  # Bullet grows every hull by 0.001 units whatever it is told, so we shrink them by as much
SHARPEST_SHRINK = 4.0  # times that: a corner that would move further is too sharp to be shrunk simply
STEPS_PER_S = 960
FINE = 4  # times as many steps, for the second look that a doubtful fall gets
FINEST = 16  # the most that any world takes
TALL_MM = (290.0, 370.0)  # a stack whose highest centre passes these is judged at twice and three times the rate
SOLVER_ITERATIONS = 20
WARM_START = 0.85  # higher makes towers sway; lower lets them creep
ANCHORED_WARM_START = 0.75  # anchors stop the creep. At 0.85 some towers of standard pieces sway for ever
BEDDING_S = 3.0  # a fresh world goes on finding contact points for so long, and a tower may twitch as it does
CONTACT_MERGE = 0.004  # of a body's radius. At Bullet's 0.02 the two edges of a long thin foot count as one
CONTACT_ERP = 0.08  # share of a penetration that one step corrects

# Rolling and sliding.
ROLLING = 0.015  # rolling resistance: pieces that turn on each other meet a couple of their load times this share...
LEAST_ROLLING_MM = 0.1  # ...of the height of the nearer centre over the contact, and at least times this...
ROLLING_FADE = 0.5  # ...but no more than would take this share of their turning in one tick
LEAST_ROLL_MM_S = 0.4  # at a piece's furthest point. Slower turning is the solver's own jitter, and is left alone
SWAY_RAD_S = 0.3  # a pair that turns more slowly than this...
FLAT_MM = 3.5  # ...on a contact wider than this is not rolling
SLIDE_MM_S = 20.0  # a piece that crosses the floor faster than this, and hardly turns, is sliding

# A world that holds a thin piece, or pieces of very unlike weight, takes finer steps while it needs them.
THIN_MM = 4.0
STRIDE = 0.4  # of the thinnest piece: the furthest that anything may go in one step
SIDE_FORCE = 1.6  # in a piece's own weights: the hardest that a hand may push it sideways
UNLIKE_WEIGHTS = 40.0  # a piece is light if another is this many times as heavy
LOADED_FINENESS = 2.7  # for a light piece under such a one. It grows with the root of the load
SQUEEZE_MM = 0.08  # the furthest that a light piece may be pressed into anything
LEANING_MM = 1.0  # a heavy piece this near to a light one may be leaning on it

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

# Where pieces touch.
REACH_MM = 0.1  # gaps up to this are looked at
TOUCHING_MM = 0.04  # two pieces this near to each other touch
FLAT_SLOPE = 0.001  # faces whose gap opens more slowly than this lie flat on each other
RIM_MM = 0.02  # a face that reaches less far than this over the edge of another does not rest on it
SAME_NORMAL_DEG = 2.0  # crossed edges whose normal is this near to a face's are that face's contact
MOST_PATCH_CORNERS = 48

# The forces in a group of touching pieces.
GIVE_MM = 0.00001  # how far the whole group's weight would press in one spot
FREE_FALL_MM = 100.0  # how far a piece goes if nothing holds it. It sets the scale of every motion
STILL_MM = 0.02  # a group that goes less far than this is in balance
UNLOADED = 1e-5  # of the lighter piece's weight: a smaller force is none
FRICTION_AIM = 0.7  # of Coulomb's limit: what a spot that asks for too much is slackened to at first...
FRICTION_EASING = 0.8  # ...and the room left under the limit shrinks by this much in each round
MOST_GUESSES = 9  # at which spots are pressed, before they are searched for
MOST_FRICTION_ROUNDS = 60
COLLAPSE_SIDES = ((2, 4), (8, 8), (24, 32))  # in these rounds a collapse is looked for, with pyramids of so many sides
SLIDING = 0.001  # of the furthest piece's travel: spots that go further than this, by their loads, slide
SLIDING_ROUNDS = 3
GAP_CHARGE = 10.0  # larger makes a collapse heed gaps more exactly, and its sums less so
MOST_PIVOTS = 30  # for each force, in a least-squares search
NO_GRIP = 1e-9  # a motion that presses the loaded spots less than this, squared, is free
NO_RIGHTING = 1e-6  # per mm: a free motion that gains less than this on itself is neutral
TOUCH_SLOPE = 0.0002  # a group with a free motion is steady if tilts of this much lock it
MOST_IN_A_GROUP = 80

# Following pieces that have no balance.
FALL_MM = 0.3  # a piece that is this far past the seating limit, and going on, falls
LONGEST_STRIDE_MM = 3.4
MOST_STRIDES = 30
KNOCK_MM = 0.3  # a stride that ends this deep in something was too long...
SHORTER_STRIDE = 1 / 3  # ...and is cut to this share
HARD_DROP_MM = 0.1  # pieces that have come down this far before they meet something are not followed further
GENTLE_DROP_MM = 0.02  # pieces that seat themselves with less of a drop arrive gently
STEEPEST_SWING = 0.1  # the most, as a slope, that such a drop is taken to be worth
NUDGE_SLOPE = 0.002  # a balance that is not steady is tried on a table that leans by this much...
NUDGE_HEADINGS_DEG = (20.0, 140.0, 260.0)  # ...each of these ways

# Margins. A slope is the tangent of a tilt.
MARGIN_ERROR_DEG = 0.05
SAME_MARGIN = 0.0005  # slopes this near to each other are one
STEEPEST_MARGIN = 60.0  # a group that bears this slope bears any
MARGIN_SIDES = 6  # of the pyramid that a cone of friction starts as...
CONE_ERROR = 0.0003  # ...which gains edges until it is this near to the cone, where it matters
MARGIN_URGE = 0.0001  # how hard a walk presses outward, against the balance of the lightest piece
MOST_MARGIN_ROUNDS = 20
MOST_WALKS = 100
NEW_HEADING = 0.05  # of the angle between two walks: a third is taken no nearer to either
MOST_QUICK_WALKS = 6  # for a rough answer...
QUICK_ERROR_DEG = 1.0  # ...that is good to this
CALM_DEG = 15.0  # an act that could tilt this far is in no peril
SLIPPING = 0.02  # a collapse slides if its loaded spots slip by this share of how far its weight moves
MOVING = 0.02  # of the furthest piece's travel: a piece that goes further is part of the collapse
SQUEEZE_SLOPE = 0.01  # a margin is checked for false squeezes this far inside itself
ROCKING_MM = 6.0  # a new balance this near is one that the pieces rock to
ROCKING_SLOPES = (0.02, 0.0004)  # how far past a limit a new balance is looked for: boldly, then closely
ROCKING_HEADINGS = 12

# Simulating what statics cannot decide.
WAKE_MM = 3.0  # a group in balance joins the simulation when something could come this near in the next tick
LULL_MM_S = 5.0  # statics is asked again when nothing is faster than this...
LOOK_LATER = 1.3  # ...and then not until the run is this many times as old
CHECKED = 0.15  # pieces that lose all but this share of their greatest energy of motion have been checked
PAST_RETURN_MM = 6.0  # a piece whose centre has gone this far past the seating limit will not come back to its seat
SHIVER_DEG = (0.2, -0.2, 0.0)  # the table's tilt in the first ticks, under a balance that is not steady
SKEW = 0.6  # its tilt about y, as a share of that about x
