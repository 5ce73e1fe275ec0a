"""The tuned numbers of statics, time stepping, the verdict and margins, each with its unit and its purpose."""

BUDGET_S = 60.0  # of processor time, for one verdict

# Where pieces touch.
TOUCHING_MM = 0.04  # two pieces this near to each other touch
FLAT_SLOPE = 0.001  # faces whose gap opens more slowly than this lie flat on each other
RIM_MM = 0.02  # a face that reaches less far than this over the edge of another does not rest on it
PROBE_MM = 0.01  # a face or an edge with more of its own piece this near is a seam between convex parts
PROBED_SHARES = (0.02, 0.5, 0.98)  # of the way along an edge, or from a corner to the middle of its face
SAME_NORMAL_DEG = 2.0  # crossed edges whose normal is this near to a face's are that face's contact
MOST_INNER_POINTS = 12  # a flat patch with more contact points than this keeps only the corners of its hull...
HULL_ERROR_MM = 0.001  # ...and of those, only the ones that stand out by this much

# Equilibrium.
SPRING_GIVE_MM = 1e-6  # how far an assembly's whole weight would press in one contact point
STUCK_SLIP_MM = 0.0005  # how far a point slips before its friction is at Coulomb's limit
SLENDER = 60.0  # an assembly that spans more of its pieces' radii than this has stiffer springs, or it would bend
FREE_FALL_MM = 100.0  # how far a piece goes if nothing holds it. It sets the scale of every motion
STILL_MM = 0.02  # an assembly that goes less far than this is in balance
UNLOADED = 1e-5  # of the lighter piece's weight: a smaller force is none
FORCE_ERROR = 0.0003  # of the normal force: how closely friction must obey Coulomb's law
MOST_DENSE_PIECES = 24  # up to here dense matrices are quicker than sparse ones
LOADINGS_KEPT = 4  # what each group does is remembered for so many
MOST_NEWTON_STEPS = 30
MOST_MOVING_STEPS = 3  # of those, in which a point goes far
EXACT_NEWTON_STEPS = 4  # after so many steps, a contact point that has opened closes again only if...
CLEARANCE_MM = 0.001  # ...it is pressed in this far
FIRST_OPENING_MM = 3.0  # the interior-point method starts with every point this far open, and bearing one piece
# Its attempts, the boldest first: how fast the rounding of contact shrinks, and as multiples of that rounding, the
# rounding of friction and the play at each point.
INTERIOR_ATTEMPTS = ((0.05, 10.0, 1e4), (0.1, 300.0, 1e3), (0.3, 1.0, 0.0))
MOST_PLAY_MM = 0.3
TO_BOUNDARY = 0.99  # the most of a force or an opening that one of its steps takes away
MOST_INTERIOR_STEPS = 50
ROUNDING_ERROR = 1e-3  # of the greatest motion: it ends when the laws are rounded by less than this...
PLAY_ERROR = 0.02  # ...less than this share of the work is done in taking up play...
MOTION_ERROR = 0.01  # ...and a step changes the motion by less than this
BRISK_MM = 0.1  # pieces that go less far may be in balance, whose stability can hang on very small forces...
LEAST_ROUNDING_MM = 1e-13  # ...so their laws are sharpened to this
LIMIT_ERROR = 1e-7  # Clarabel's tolerance, for a limit load

# Stability.
NEUTRAL = 1e-6  # per mm: a free motion that gains less than this on itself is neutral
GLIDE_MM = 0.1  # a contact point that is free to slip gets the negative stiffness of its piece's weight over this
TOUCH_SLOPE = 0.0004  # an assembly with a free motion is stable if tilts of this much lock it
NUDGE_SLOPE = 0.002  # a balance that is not stable is tried on a table that leans by this much...
NUDGE_HEADINGS_DEG = (20.0, 140.0, 260.0)  # ...each of these ways
NUDGE_S = 0.05  # time stepping takes the first of them, for so long
NUDGE_PUSH = 1.005  # a balance under pushes is tried with so many times those
SEATED_MM = 0.01  # pieces that touch across a wider gap than this...
JOLT = 1.1  # ...and twisted faces must bear so many times their pushes, or they are simulated

# Following pieces that have no balance.
FALL_MM = 0.3  # a piece that is this far past the seating limit, and going on, falls
LONGEST_STRIDE_MM = 3.4
GRAZING_STRIDE_MM = 0.9  # while pieces pass each other closely enough to jam
LOST_DRIVE = 0.1  # a fall that loses less than this share of its drive in a stride goes on
SLOW_MM = 10.0  # of `FREE_FALL_MM`: a slower fall that has met something may be caught by it...
HEADLONG_MM = 30.0  # ...and one that is slower than this must keep its supports through a stride
LEFT_BEHIND = 0.002  # of the fastest piece's motion: one that has less is still
MOST_STRIDES = 30
KNOCK_MM = 0.3  # a stride that ends this deep in something was too long...
SHORTER_STRIDE = 1 / 3  # ...and is cut to this share
TURNED_NORMAL = 0.3  # in radians: a contact whose normal turns further in one stride is another contact
HARD_DROP_MM = 0.1  # pieces that have come down this far before they meet something knock into it
GENTLE_DROP_MM = 0.02  # pieces that seat themselves with less of a drop arrive gently
STEEPEST_SWING = 0.1  # the most, as a slope, that such a drop is taken to be worth

# Time stepping.
FIRST_STRIDE_MM = 0.002  # pieces that start from rest go about this far in their first step...
STEP_GROWTH = 1.6  # ...and each step may last so many times the last...
LONGEST_STEP_S = 0.02  # ...up to this, which is short beside a piece's swing
STEP_MM = 0.25  # how far a step may take a point...
STEP_SHARE = 0.15  # ...or this share of how far one has gone...
LONGEST_STEP_MM = 1.5  # ...up to this
MOST_STEPS = 150  # under one loading
PARTING_MM_S = 2.0  # an overlap is undone no faster than this, which throws nothing
LEAST_STEP_MOTION_MM = 0.5  # a step's errors are measured against this much of `FREE_FALL_MM`, at least
CREEP_MM_S = 0.2  # a slower motion that gathers no speed is only the give of the springs...
MOST_CREEPING_STEPS = 5  # ...and is given up
FREE_SWINGS = 2  # how often pieces turn back before they are damped

# When time stepping needs no second opinion, and when it agrees with one.
QUICK_FALL_S = 0.15  # a brisk fall leaves its seat this soon...
CHECKED = 0.5  # ...and keeps this share of its greatest energy of motion until it is past return...
FAR_FALL = 2.0  # ...or so many seating limits away
SETTLING = 0.6  # pieces that clearly stand go no more than this share of the seating limit...
SETTLING_ASIDE_MM = 0.5  # ...their centres no further than this along the table...
JOLT_SLOPE = 0.035  # ...and would then bear this slope, any way
STRAIGHT = 0.03  # a slide is straight if turning takes no point further than this share of its length...
SLIDE_ERROR = 0.12  # ...which is then right to this share
DISAGREEMENT = 4.0  # a distance may be out by so many times the difference between the two

# Simulating in the engine.
LULL_MM_S = 5.0  # statics is asked again when nothing is faster than this...
LOOK_LATER = 1.3  # ...and then not until the simulation is this many times as old
PAST_RETURN_MM = 6.0  # a piece whose centre has gone this far past the seating limit, and not up, will not come back...
SWING_BACK_MM = 1.0  # ...unless it was driven there, and heads back when it is let go and followed this far
DISTANCE_ERROR = 0.05  # how far out the simulation may be in the distance that a push or a starting speed gives...
RETURN_ERROR = 0.2  # ...and in the distance that a piece then falls back...
HOME = 1 / 3  # ...unless both simulations leave it within this share of the seating limit
SHIVER_DEG = (0.2, -0.2, 0.0)  # the table's tilt in the first ticks, under a balance that is not stable
SHIVER_SKEW = 0.6  # its tilt about y, as a share of that about x

# Limit analysis.
STEEPEST_DEG = 89.0  # what bears this tilt bears any
FIRST_HEADINGS = 6
MOST_HEADINGS = 24
HEADING_ERROR_DEG = 0.05  # more headings are tried until the least limit is known as well as this
NEW_HEADING = 0.05  # of the angle between two headings: a third is taken no nearer to either
SLIPPING = 0.02  # a collapse slides if its loaded points slip by this share of how far its weight moves
MOVING = 0.02  # of the furthest piece's travel: a piece that goes further is part of the collapse

# Searching for a margin. Steps are degrees of tilt, or powers of `PUSH_STEP`.
INSIDE_STEP = 0.1  # the verdict is asked this far inside a limit...
BEYOND_STEP = 0.8  # ...and this far beyond it
FINE_STEP = 0.05  # a search ends when it is as close as this...
COARSE_STEP = 0.9  # ...or this, once the pieces reseat themselves, or have to be simulated
PROBED_HEADINGS = 16  # the verdict is asked along so many headings...
PROBE_INSIDE_DEG = 0.3  # ...this far inside the least margin that has been found
MOST_REFINEMENTS = 4
SAME_TILT_DEG = 0.002
PUSH_STEP = 1.02
HARDEST_PUSH = 100.0  # times the pieces' weight. Past this the verdict is not asked, and limit analysis is believed
MOST_PUSH_FACTOR = 1e6  # what bears so many times its pushes bears any
LEAST_ROLLS = 3  # what rolls on to a new balance fewer times than this is no rocker
ROCKING_MM = 6.0  # a new balance this near is one that a rocker rolls to
ROCKING_STEPS_DEG = (1.0, 0.02)  # how far past a limit that balance is looked for: boldly, then closely
