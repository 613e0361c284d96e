#include "client_sdk/remote/directory.h"

#include <netdb.h>
#include <sys/socket.h>

#include <chrono>
#include <random>
#include <set>
#include <system_error>
#include <thread>
#include <utility>

#include "absl/strings/str_replace.h"

#include "core/base/text.h"

namespace wits::sdk {
namespace {

Replicas Resolve(const std::string& address, int flags) {
  const size_t colon = address.rfind(':');
  const std::string port = address.substr(colon + 1);
  std::string host = address.substr(0, colon);
  if (host.starts_with('[') && host.ends_with(']')) {
    host = host.substr(1, host.size() - 2);
  }
  const addrinfo hints{.ai_flags = flags, .ai_socktype = SOCK_STREAM};
  addrinfo* list = nullptr;
  int error = getaddrinfo(host.c_str(), nullptr, &hints, &list);
  std::set<std::string> targets;
  for (const addrinfo* each = list; each != nullptr; each = each->ai_next) {
    char ip[NI_MAXHOST];
    error = getnameinfo(each->ai_addr, each->ai_addrlen, ip, sizeof ip, nullptr,
                        0, NI_NUMERICHOST);
    if (error != 0) continue;
    // A target is a URI, so the sign before an IPv6 zone is escaped.
    targets.insert(each->ai_family == AF_INET
                       ? Cat("ipv4:", std::string(ip), ":", port)
                       : Cat("ipv6:[", absl::StrReplaceAll(ip, {{"%", "%25"}}),
                             "]:", port));
  }
  if (list != nullptr) freeaddrinfo(list);
  if (targets.empty()) {
    return absl::UnavailableError(
        Cat("cannot look up ", Quoted(host), ": ", gai_strerror(error)));
  }
  return std::vector(targets.begin(), targets.end());
}

std::shared_future<Replicas> Ready(Replicas replicas) {
  std::promise<Replicas> promise;
  promise.set_value(std::move(replicas));
  return promise.get_future();
}

}  // namespace

Directory::Entry::Entry(std::string address)
    : address_(std::move(address)), turn_(std::random_device()()) {}

std::shared_future<Replicas> Directory::Entry::LookUp() {
  if (lookup_.valid() &&
      lookup_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) {
    return lookup_;
  }
  if (Replicas numeric = Resolve(address_, AI_NUMERICHOST); numeric.ok()) {
    return Ready(std::move(numeric));
  }
  std::packaged_task<Replicas()> task(
      [address = address_] { return Resolve(address, 0); });
  std::shared_future<Replicas> result = task.get_future();
  try {
    // Detached, as it cannot be stopped and no client is to wait for it.
    std::thread(std::move(task)).detach();
  } catch (const std::system_error& error) {
    return Ready(absl::UnavailableError(
        Cat("cannot start a thread to look it up: ", error.what())));
  }
  lookup_ = result;
  return result;
}

std::shared_ptr<Directory::Entry> Directory::Find(const std::string& address) {
  if (auto entry = entries_[address].lock()) return entry;
  auto entry = std::make_shared<Entry>(address);
  entries_[address] = entry;
  std::erase_if(entries_,
                [](const auto& each) { return each.second.expired(); });
  return entry;
}

}  // namespace wits::sdk
