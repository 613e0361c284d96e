#include "server/rpc/health_service.h"

#include <chrono>
#include <thread>

namespace wits {

grpc::Status HealthService::Check(grpc::ServerContext* /*context*/,
                                  const Request* request, Response* response) {
  response->set_status(StatusOf(*request));
  if (response->status() != Response::SERVICE_UNKNOWN) return grpc::Status::OK;
  return {grpc::StatusCode::NOT_FOUND, "there is no such service"};
}

grpc::Status HealthService::Watch(grpc::ServerContext* context,
                                  const Request* request,
                                  grpc::ServerWriter<Response>* writer) {
  // Nothing wakes this thread when its client leaves, so it must look anyway.
  constexpr std::chrono::milliseconds kPause{100};
  for (Response last; !context->IsCancelled();
       std::this_thread::sleep_for(kPause)) {
    const Response::ServingStatus status = StatusOf(*request);
    if (status == last.status()) continue;
    last.set_status(status);
    writer->Write(last);
  }
  return grpc::Status::CANCELLED;
}

HealthService::Response::ServingStatus HealthService::StatusOf(
    const Request& request) const {
  if (!request.service().empty() && request.service() != service_)
    return Response::SERVICE_UNKNOWN;
  return serving_ ? Response::SERVING : Response::NOT_SERVING;
}

}  // namespace wits
