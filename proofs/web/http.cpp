// The only file that includes Boost.Beast, which is slow to compile. Unlike a shared HTTP library, it adds nothing to
// the time that the other commands take to start.
#include "web/http.hpp"

#include <fmt/core.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/http/read.hpp>
#include <boost/beast/http/string_body.hpp>
#include <boost/beast/http/write.hpp>
#include <csignal>
#include <set>

namespace quod::proofs {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using asio::ip::tcp;
using boost::system::error_code;

constexpr std::size_t most_connections = 32;
constexpr std::uint32_t most_header_bytes = 64U << 10U;  // Cookies set by other programs on localhost come here too.
constexpr unsigned seconds_for_a_transfer = 10;
constexpr int pause_milliseconds = 50;
constexpr const char* policy = "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

bool signals(int descriptor, short events, int milliseconds) {
  pollfd watched{descriptor, events, 0};
  return poll(&watched, 1, milliseconds) > 0;
}

Response response_to(tcp::socket& socket, const Service& service) {
  boost::beast::flat_buffer buffer;
  http::request_parser<http::string_body> parser;
  parser.header_limit(most_header_bytes);
  parser.body_limit(most_request_bytes);
  error_code failure;
  // Read alone, the header is held to the body's limit before any of the body is taken.
  http::read_header(socket, buffer, parser, failure);
  if (!failure) http::read(socket, buffer, parser, failure);
  if (failure == http::error::body_limit) {
    return {413, "text/plain", fmt::format("the request is larger than the limit of {} MB", most_request_bytes >> 20U)};
  }
  if (failure) return {400, "text/plain", "this is not an HTTP request: " + failure.message()};

  alarm(0);
  const auto& message = parser.get();
  const auto target = message.target();
  return service.respond({std::string(message.method_string()), std::string(target.substr(0, target.find('?'))),
                          std::string(message[http::field::host]), std::string(message[http::field::origin]),
                          std::string(message[http::field::content_type]), message.body(),
                          [&] { return signals(socket.native_handle(), POLLRDHUP, 0); }});
}

/// An alarm ends the process if the client stalls.
void answer(tcp::socket& socket, const Service& service) {
  alarm(seconds_for_a_transfer);
  Response response;
  try {
    response = response_to(socket, service);
  } catch (const std::exception& failure) {
    response = {500, "text/plain", failure.what()};
  }
  http::response<http::string_body> message;
  message.result(response.status);
  message.set(http::field::content_type, response.content_type + "; charset=utf-8");
  message.set(http::field::cache_control, "no-store");
  message.set("Content-Security-Policy", policy);
  message.set("X-Content-Type-Options", "nosniff");
  message.keep_alive(false);
  message.body() = std::move(response.body);
  message.prepare_payload();

  alarm(seconds_for_a_transfer);
  error_code failure;
  http::write(socket, message, failure);
  // To close with input unread would reset the connection, and the client might lose the answer.
  socket.shutdown(tcp::socket::shutdown_send, failure);
  for (std::array<char, BUFSIZ> unread{}; !failure;) socket.read_some(asio::buffer(unread), failure);
}

tcp::acceptor listen_on(asio::io_context& context, std::uint16_t port) {
  try {
    return {context, {asio::ip::address_v4::loopback(), port}};
  } catch (const boost::system::system_error& failure) {
    const bool is_taken = failure.code() == asio::error::address_in_use;
    throw std::runtime_error(fmt::format("port {} {}; choose another with --port, or any free one with --port 0", port,
                                         is_taken ? "is in use" : "cannot be used: " + failure.code().message()));
  }
}

}  // namespace

void serve_http(std::uint16_t port, const Service& service) {
  asio::io_context context;
  tcp::acceptor acceptor = listen_on(context, port);
  acceptor.non_blocking(true);
  service.on_listening(acceptor.local_endpoint().port());

  const pid_t server = getpid();
  std::set<pid_t> connections;
  while (!service.interrupted()) {
    for (pid_t ended = 0; (ended = waitpid(-1, nullptr, WNOHANG)) > 0;) connections.erase(ended);
    const bool has_room = connections.size() < most_connections;
    if (!signals(has_room ? acceptor.native_handle() : -1, POLLIN, pause_milliseconds)) continue;
    error_code failure;
    tcp::socket socket = acceptor.accept(failure);
    const pid_t child = failure ? -1 : fork();
    if (child > 0) connections.insert(child);
    if (child != 0) continue;

    prctl(PR_SET_PDEATHSIG, SIGKILL);
    prctl(PR_SET_CHILD_SUBREAPER, 1);
    close(acceptor.native_handle());
    if (getppid() == server) answer(socket, service);
    _exit(EXIT_SUCCESS);
  }
}

}  // namespace quod::proofs
