// A small HTTP server on the loopback address. It has no threads: each connection gets a process, which answers one
// request. So no value is shared, the prover may fork freely, and a long check delays nothing else.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <string>

namespace quod::proofs {

constexpr std::size_t most_request_bytes = std::size_t{1} << 20U;

struct Request {
  std::string method;
  std::string path;  ///< Without any query.
  std::string host;
  std::string origin;
  std::string content_type;
  std::string body;
  std::function<bool()> abandoned = [] { return false; };  ///< Whether the client has hung up.
};

struct Response {
  int status = 200;
  std::string content_type;
  std::string body;
};

struct Service {
  std::function<void(std::uint16_t port)> on_listening;
  std::function<Response(const Request&)> respond;  ///< Runs in the connection's process.
  std::function<bool()> interrupted;
};

/// Serves until interrupted. Port 0 means any that is free. Throws `std::runtime_error` if it cannot listen.
void serve_http(std::uint16_t port, const Service& service);

}  // namespace quod::proofs
