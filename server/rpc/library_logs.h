#ifndef WITS_SERVER_RPC_LIBRARY_LOGS_H_
#define WITS_SERVER_RPC_LIBRARY_LOGS_H_

namespace wits {

// Makes what gRPC has to say part of our log, so that every line stays JSON.
// Drops protobuf's complaints: they are about clients' messages, and those
// clients get a status. May be called again.
void AdoptLibraryLogs();

}  // namespace wits

#endif  // WITS_SERVER_RPC_LIBRARY_LOGS_H_
