// The first frame of a GIF. Leptonica would decode every frame, ignores transparency and cannot be
// stopped.
#include <algorithm>
#include <array>

#include "base/plane.hpp"
#include "image/readers.hpp"
#include "image/samples.hpp"

namespace recto {
namespace {

// Bytes come in blocks that each start with their length, up to an empty one.
uint64_t after_blocks(Bytes file, uint64_t at) {
  while (const uint64_t length = little_endian(file, at++, 1)) at += length;
  return at;
}

// Replaces `palette` if the flags say that one stands at `at`. Returns where it ends.
uint64_t read_palette(Bytes file, uint64_t flags, uint64_t at, std::vector<Rgba>& palette) {
  if ((flags & 0x80) == 0) return at;
  const Bytes colours = slice(file, at, 6U << (flags & 7));
  palette.clear();
  for (size_t i = 0; i < colours.size(); i += 3) {
    palette.push_back({colours[i], colours[i + 1], colours[i + 2], 255});
  }
  return at + colours.size();
}

class Lzw {
 public:
  Lzw(Bytes file, uint64_t at)
      : root_bits_(int(little_endian(file, at, 1))), file_(file), at_(at + 1) {
    if (root_bits_ < 1 || root_bits_ > 8) damaged();
    clear();
  }

  void read(uint8_t* to, int count) {
    while (count > 0) {
      if (unread_ == longest) expand(next_code());
      const int taken = std::min(count, longest - unread_);
      to = std::copy_n(string_.begin() + unread_, taken, to);
      unread_ += taken;
      count -= taken;
    }
  }

 private:
  static constexpr int longest = 4096;  // Of a string, and of the table.
  static constexpr int none = -1;

  struct Entry {
    uint16_t prefix;
    uint8_t last;
  };

  [[noreturn]] static void damaged() { throw_damaged("GIF", "it does not decompress"); }
  [[nodiscard]] int clear_code() const { return 1 << root_bits_; }

  void clear() {
    size_ = clear_code() + 2;
    code_bits_ = root_bits_ + 1;
    previous_ = none;
  }

  int next_code() {
    for (; available_ < code_bits_; available_ += 8, --in_block_) {
      if (in_block_ == 0) in_block_ = int(little_endian(file_, at_++, 1));
      if (in_block_ == 0) damaged();
      window_ |= uint32_t(little_endian(file_, at_++, 1)) << available_;
    }
    const int code = int(window_ & ((1U << code_bits_) - 1));
    window_ >>= code_bits_;
    available_ -= code_bits_;
    return code;
  }

  // Spells the code's string backwards from the end of `string_`.
  void expand(int code) {
    if (code == clear_code()) return clear();
    if (code == clear_code() + 1 || code > size_ || (code == size_ && previous_ == none)) damaged();
    int link = code;
    if (code == size_) {  // The entry that this very code adds.
      string_[--unread_] = first_;
      link = previous_;
    }
    for (; link > clear_code(); link = table_[link].prefix) string_[--unread_] = table_[link].last;
    string_[--unread_] = first_ = uint8_t(link);
    if (previous_ != none && size_ < longest) table_[size_++] = {uint16_t(previous_), first_};
    if (size_ >= 1 << code_bits_ && size_ < longest) ++code_bits_;
    previous_ = code;
  }

  int root_bits_;
  Bytes file_;
  uint64_t at_;
  int in_block_ = 0;
  uint32_t window_ = 0;
  int available_ = 0;

  std::array<Entry, longest> table_{};
  int size_ = 0;
  int code_bits_ = 0;
  int previous_ = none;
  uint8_t first_ = 0;  // Of the previous code's string.
  std::array<uint8_t, longest> string_{};
  int unread_ = longest;
};

Plane read_indices(Lzw& lzw, Point size, bool interlaced, const Deadline& deadline) {
  Plane indices(size.x, size.y);
  const auto read_pass = [&](int first, int step) {
    for (int y = first; y < size.y; y += step) {
      deadline.check();
      lzw.read(indices.row(y), size.x);
    }
  };
  read_pass(0, interlaced ? 8 : 1);
  for (int step = 8; interlaced && step > 1; step /= 2) read_pass(step / 2, step);
  return indices;
}

}  // namespace

void read_gif(Bytes file, RowSink& sink) {
  SampleLayout layout;
  layout.model = ColourModel::palette;
  size_t clear_index = SIZE_MAX;
  uint64_t at = read_palette(file, little_endian(file, 10, 1), 13, layout.palette);
  for (; little_endian(file, at, 1) == '!'; at = after_blocks(file, at + 2)) {
    if (has_mark(file, at + 1, "\xf9\x04") && (little_endian(file, at + 3, 1) & 1) != 0) {
      clear_index = size_t(little_endian(file, at + 6, 1));
    }
  }
  if (!has_mark(file, at, ",")) throw_damaged("GIF", "it has no pixels");
  const Point size = checked_size(int64_t(little_endian(file, at + 5, 2)),
                                  int64_t(little_endian(file, at + 7, 2)), sink.limits());
  const uint64_t flags = little_endian(file, at + 9, 1);
  at = read_palette(file, flags, at + 10, layout.palette);
  if (layout.palette.empty()) throw_damaged("GIF", "it has no palette");
  if (clear_index < layout.palette.size()) layout.palette[clear_index][3] = 0;
  check_holds(file.size(), most_lzw_expansion, int64_t{size.x} * size.y);

  Lzw lzw(file, at);
  const Plane indices = read_indices(lzw, size, (flags & 0x40) != 0, sink.deadline());
  SampleConverter converter(layout, size.x);
  sink.start({.size = size, .format = converter.format(), .resolution = {}});
  for (int y = 0; y < size.y; ++y) sink.add(converter.convert(indices.row(y)));
}

}  // namespace recto
