"""Calls each function that takes a solver from inside a query's predicate."""

import ctypes

import pytest
from declarations import FUNCTIONS, last_error, ok
from world import UNREPEATABLE, check_same_future

from tactus import raw

ON_SOLVERS = [name for name, (first, *_) in FUNCTIONS.items() if first.type == "TactusSolver"]


@pytest.mark.parametrize("name", ON_SOLVERS)
def test_a_predicate_may_read_and_nothing_else(name, twins):
    world, twin = twins
    call, outcomes, filter = world.call(name), [], raw.TactusQueryFilter()

    def predicate(candidate, user_data):
        outcomes.append((call(), last_error(), call.written()))
        return 1

    ok(raw.tactus_query_filter_init(filter, ctypes.sizeof(filter)))
    filter.predicate = raw.TactusQueryPredicate(predicate)
    hit, ray = raw.TactusHit(), (raw.TactusPosition(9, 3, 0), raw.TactusVec3(0, -9, 0))
    ok(raw.tactus_cast_ray(world.objects["solver"], *ray, filter, hit, ctypes.sizeof(hit)))
    status, message, written = outcomes[0]
    if FUNCTIONS[name][0].is_const:
        ok(call())
        assert status == raw.TACTUS_OK and (written == call.written() or name in UNREPEATABLE)
    else:
        assert status == raw.TACTUS_ERROR_INVALID_STATE and message.startswith(f"{name}: a query's predicate")
    check_same_future("", world, twin)
