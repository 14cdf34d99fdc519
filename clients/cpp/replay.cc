#include "clients/cpp/replay.h"

#include <cstddef>
#include <streambuf>
#include <utility>

namespace apimeta {

// Gives the pieces that were kept, and then reads and keeps more.
class Replay::Reader : private std::streambuf, public std::istream {
 public:
  explicit Reader(Replay& replay) : std::istream(this), replay_(replay) {}

 private:
  using Traits = std::streambuf::traits_type;
  static constexpr std::streamsize kPieceBytes = 64 << 10;

  // If the source's buffer throws, as it does for a failed read, this stream turns bad.
  Traits::int_type underflow() override {
    if (next_ == replay_.pieces_.size()) {
      std::string piece(kPieceBytes, '\0');
      piece.resize(replay_.source_->rdbuf()->sgetn(piece.data(), kPieceBytes));
      // An empty piece marks the end, since a terminal would give more after it.
      replay_.pieces_.push_back(std::move(piece));
    }
    std::string& piece = replay_.pieces_[next_];
    if (piece.empty()) return Traits::eof();
    ++next_;
    setg(piece.data(), piece.data(), piece.data() + piece.size());
    return Traits::to_int_type(piece.front());
  }

  Replay& replay_;
  size_t next_ = 0;
};

Replay::Replay(std::unique_ptr<std::istream> source)
    : source_(std::move(source)),
      start_(source_->rdbuf()->pubseekoff(0, std::ios::cur, std::ios::in)) {}

std::unique_ptr<std::istream> Replay::FromStart() {
  if (start_ < 0) return std::make_unique<Reader>(*this);
  auto stream = std::make_unique<std::istream>(source_->rdbuf());
  stream->seekg(start_);
  return stream;
}

}  // namespace apimeta
