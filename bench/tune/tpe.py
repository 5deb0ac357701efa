"""Optuna's TPE with its Wilcoxon pruner, used as its manual does. The bench plays each run, over the standard streams."""
import json
import random
import sys
import warnings

import optuna

warnings.simplefilter("ignore")
optuna.logging.set_verbosity(optuna.logging.ERROR)


def say(message):
    print(json.dumps(message), flush=True)


def suggest(trial, knob):
    if knob["kind"] == "list":
        return trial.suggest_categorical(knob["name"], knob["choices"])
    draw = trial.suggest_int if knob["kind"] == "whole" else trial.suggest_float
    return draw(knob["name"], knob["low"], knob["high"], log=knob["log"])


def search(knobs, seed, tests, budgets):
    """The best settings after each of the budgets, among those that played every test."""
    study = optuna.create_study(
        direction="maximize",
        sampler=optuna.samplers.TPESampler(seed=seed),
        pruner=optuna.pruners.WilcoxonPruner(p_threshold=0.1),
    )
    order, runs, best, found = random.Random(seed), 0, None, []
    while len(found) < len(budgets):
        trial = study.ask()
        settings = {knob["name"]: suggest(trial, knob) for knob in knobs}
        values = []
        for test in order.sample(range(tests), tests):
            say({"settings": settings, "test": test})
            values.append(float(sys.stdin.readline()))
            trial.report(values[-1], test)
            if len(values) < tests and trial.should_prune():
                break
        mean = sum(values) / len(values)
        study.tell(trial, mean)
        runs += len(values)
        if len(values) == tests and (best is None or mean > best[0]):
            best = (mean, settings)
        if runs >= budgets[len(found)]:
            found.append(best[1])
    return found


while line := sys.stdin.readline():
    say({"found": search(**json.loads(line))})
