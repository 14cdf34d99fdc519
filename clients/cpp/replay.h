#ifndef APIMETA_CLIENTS_CPP_REPLAY_H_
#define APIMETA_CLIENTS_CPP_REPLAY_H_

#include <istream>
#include <memory>
#include <string>
#include <vector>

namespace apimeta {

// Lets a resolver give the same stream to each attempt of a job. A stream that cannot seek, such as
// a pipe, is kept in memory as far as it has been read; the server's limits end an endless one.
class Replay {
 public:
  explicit Replay(std::unique_ptr<std::istream> source);

  // A stream that reads the source from its initial position. Use one such stream at a time, and
  // only while this object lives.
  std::unique_ptr<std::istream> FromStart();

 private:
  class Reader;

  std::unique_ptr<std::istream> source_;
  // Negative if the source cannot seek.
  std::streamoff start_;
  std::vector<std::string> pieces_;
};

}  // namespace apimeta

#endif  // APIMETA_CLIENTS_CPP_REPLAY_H_
