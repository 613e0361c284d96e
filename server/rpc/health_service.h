#ifndef WITS_SERVER_RPC_HEALTH_SERVICE_H_
#define WITS_SERVER_RPC_HEALTH_SERVICE_H_

#include <atomic>
#include <string>
#include <utility>

#include "grpc/health/v1/health.grpc.pb.h"

namespace wits {

// grpc.health.v1.Health, for the server as a whole and for one service. gRPC's
// own keeps threads that poll the network, and passing each packet from those
// to ours would cost a third of a small tick.
class HealthService final : public grpc::health::v1::Health::Service {
 public:
  explicit HealthService(std::string service) : service_(std::move(service)) {}

  void StopServing() { serving_ = false; }

 private:
  using Request = grpc::health::v1::HealthCheckRequest;
  using Response = grpc::health::v1::HealthCheckResponse;

  grpc::Status Check(grpc::ServerContext* context, const Request* request,
                     Response* response) override;
  grpc::Status Watch(grpc::ServerContext* context, const Request* request,
                     grpc::ServerWriter<Response>* writer) override;

  Response::ServingStatus StatusOf(const Request& request) const;

  const std::string service_;
  std::atomic<bool> serving_ = true;
};

}  // namespace wits

#endif  // WITS_SERVER_RPC_HEALTH_SERVICE_H_
