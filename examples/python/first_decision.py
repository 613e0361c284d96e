"""Gets a decision from a server with the riot pack, on stubs generated from the protos."""

import sys
from collections.abc import Iterator

import grpc
from wits.v1.service_pb2 import Hello, PlayRequest
from wits.v1.service_pb2_grpc import DecisionServiceStub
from wits.v1.tick_pb2 import Tick


def requests() -> Iterator[PlayRequest]:
    yield PlayRequest(hello=Hello(seed=1, pack="riot"))
    tick = Tick(time=0)
    tick.entities.add(id=1, archetype="medic", group="alpha")
    tick.entities.add(id=2, archetype="thug", group="alpha").facts["health"] = 20
    yield PlayRequest(tick=tick)


def main(address: str = "127.0.0.1:50051") -> int:
    with grpc.insecure_channel(address) as channel:
        try:
            for reply in DecisionServiceStub(channel).Play(requests()):
                for order in reply.decisions.orders:
                    aim = ["at", *order.at] if order.at else [order.target]
                    print(order.id, order.job, *aim)
        except grpc.RpcError as error:
            print("error:", error.details(), file=sys.stderr)
            return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:2]))
