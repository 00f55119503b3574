"""Each optimiser as the lines of a script. They update `theta`, which `logistic.py` sets up."""

from logit_lab.core.optimisers import ADAM_DECAY, ADAM_EPSILON, BATCH_SIZE, MOMENTUM, NEWTON_TOLERANCE

LOOPS = {
    "batch": """
for _ in range(STEPS):
    theta = theta - LEARNING_RATE * gradient(theta, inputs, targets)
""",
    "mini_batch": f"""
random, batches = np.random.default_rng(0), []
for _ in range(STEPS):
    if not batches:  # Each pass takes the rows in a new order.
        batches = np.array_split(random.permutation(len(inputs)), np.ceil(len(inputs) / {BATCH_SIZE}))
    rows = batches.pop(0)
    theta = theta - LEARNING_RATE * gradient(theta, inputs[rows], targets[rows])
""",
    "momentum": f"""
velocity = 0
for _ in range(STEPS):
    velocity = {MOMENTUM} * velocity + gradient(theta, inputs, targets)
    theta = theta - LEARNING_RATE * velocity
""",
    "adam": f"""
mean = square = 0
for step in range(1, STEPS + 1):
    g = gradient(theta, inputs, targets)
    mean = {MOMENTUM} * mean + (1 - {MOMENTUM}) * g
    square = {ADAM_DECAY} * square + (1 - {ADAM_DECAY}) * g**2
    m, v = mean / (1 - {MOMENTUM}**step), square / (1 - {ADAM_DECAY}**step)
    theta = theta - LEARNING_RATE * m / (np.sqrt(v) + {ADAM_EPSILON})
""",
    "newton": f"""
def objective(theta):
    return loss(inputs @ theta, targets).mean() + PENALTY / 2 * (theta[1:] ** 2).sum()

for _ in range(STEPS):
    g = gradient(theta, inputs, targets)
    step = np.linalg.solve(hessian(theta, inputs), g.T.ravel()).reshape(g.T.shape).T
    promised_gain = (g * step).sum()
    while objective(theta - step) > objective(theta) * (1 + 1e-14):
        step = step / 2
    theta = theta - step
    if promised_gain < {NEWTON_TOLERANCE}:
        break
""",
}
