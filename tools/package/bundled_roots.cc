// Makes the packaged programs trust the package's CA roots, wherever it is unpacked, or those of
// SSL_CERT_FILE. conda's libcurl has one absolute path compiled in and reads no variable, and gRPC
// would look for the system's roots. The package loads this library ahead of both.

#include <curl/curl.h>
#include <dlfcn.h>

#include <cstdlib>
#include <filesystem>
#include <string>

namespace {

std::string FindRoots() {
  if (const char* chosen = std::getenv("SSL_CERT_FILE"); chosen && *chosen) return chosen;
  Dl_info library{};
  dladdr(reinterpret_cast<void*>(&FindRoots), &library);
  return (std::filesystem::path(library.dli_fname).parent_path() / "../ssl/cacert.pem")
      .lexically_normal();
}

const char* Roots() {
  static const auto* const roots = new std::string(FindRoots());
  return roots->c_str();
}

[[gnu::constructor]] void TellGrpc() {
  setenv("GRPC_DEFAULT_SSL_ROOTS_FILE_PATH", Roots(), /*replace=*/0);
}

}  // namespace

extern "C" CURL* curl_easy_init() {
  static const auto init = reinterpret_cast<CURL* (*)()>(dlsym(RTLD_NEXT, "curl_easy_init"));
  CURL* handle = init();
  curl_easy_setopt(handle, CURLOPT_CAINFO, Roots());
  curl_easy_setopt(handle, CURLOPT_PROXY_CAINFO, Roots());
  return handle;
}
