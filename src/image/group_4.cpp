#include "image/group_4.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdlib>

#include "image/lanes.hpp"

namespace recto {
namespace {

// Codes are written with a 1 before them, which shows their length.
// T.4's tables 2 and 3: runs of 0 to 63, and then of 64, 128 and so on, which one of those ends.
constexpr std::array<uint16_t, 91> white_runs = {
    0x135, 0x47,  0x17,  0x18,  0x1b,  0x1c,  0x1e,  0x1f,  0x33,  0x34,  0x27,  0x28,  0x48,
    0x43,  0x74,  0x75,  0x6a,  0x6b,  0xa7,  0x8c,  0x88,  0x97,  0x83,  0x84,  0xa8,  0xab,
    0x93,  0xa4,  0x98,  0x102, 0x103, 0x11a, 0x11b, 0x112, 0x113, 0x114, 0x115, 0x116, 0x117,
    0x128, 0x129, 0x12a, 0x12b, 0x12c, 0x12d, 0x104, 0x105, 0x10a, 0x10b, 0x152, 0x153, 0x154,
    0x155, 0x124, 0x125, 0x158, 0x159, 0x15a, 0x15b, 0x14a, 0x14b, 0x132, 0x133, 0x134, 0x3b,
    0x32,  0x57,  0xb7,  0x136, 0x137, 0x164, 0x165, 0x168, 0x167, 0x2cc, 0x2cd, 0x2d2, 0x2d3,
    0x2d4, 0x2d5, 0x2d6, 0x2d7, 0x2d8, 0x2d9, 0x2da, 0x2db, 0x298, 0x299, 0x29a, 0x58,  0x29b};
constexpr std::array<uint16_t, 91> black_runs = {
    0x437,  0xa,    0x7,    0x6,    0xb,    0x13,   0x12,   0x23,   0x45,   0x44,   0x84,   0x85,
    0x87,   0x104,  0x107,  0x218,  0x417,  0x418,  0x408,  0x867,  0x868,  0x86c,  0x837,  0x828,
    0x817,  0x818,  0x10ca, 0x10cb, 0x10cc, 0x10cd, 0x1068, 0x1069, 0x106a, 0x106b, 0x10d2, 0x10d3,
    0x10d4, 0x10d5, 0x10d6, 0x10d7, 0x106c, 0x106d, 0x10da, 0x10db, 0x1054, 0x1055, 0x1056, 0x1057,
    0x1064, 0x1065, 0x1052, 0x1053, 0x1024, 0x1037, 0x1038, 0x1027, 0x1028, 0x1058, 0x1059, 0x102b,
    0x102c, 0x105a, 0x1066, 0x1067, 0x40f,  0x10c8, 0x10c9, 0x105b, 0x1033, 0x1034, 0x1035, 0x206c,
    0x206d, 0x204a, 0x204b, 0x204c, 0x204d, 0x2072, 0x2073, 0x2074, 0x2075, 0x2076, 0x2077, 0x2052,
    0x2053, 0x2054, 0x2055, 0x205a, 0x205b, 0x2064, 0x2065};
// From 1792 to 2560, for both colours.
constexpr std::array<uint16_t, 13> long_runs = {0x808,  0x80c,  0x80d,  0x1012, 0x1013,
                                                0x1014, 0x1015, 0x1016, 0x1017, 0x101c,
                                                0x101d, 0x101e, 0x101f};

// For a change from 3 left of the one above it to 3 right.
constexpr std::array<uint16_t, 7> vertical_mode = {0b1'0000010, 0b1'000010, 0b1'010,    0b1'1,
                                                   0b1'011,     0b1'000011, 0b1'0000011};
constexpr unsigned pass_mode = 0b1'0001;
constexpr unsigned horizontal_mode = 0b1'001;
constexpr unsigned end_of_line = 0b1'000000000001;

constexpr int word_bits = 64;

uint64_t load_big_endian(const uint8_t* bytes) {
  const auto word = load<uint64_t>(bytes);
  return std::endian::native == std::endian::big ? word : __builtin_bswap64(word);
}

}  // namespace

Group4Encoder::Group4Encoder(int width)
    : width_(width),
      changes_(size_t(width) + word_bits + 3, width),
      changes_above_(changes_),
      padded_(size_t(width + word_bits) / 8) {}

void Group4Encoder::put(unsigned code) {
  const int length = int(std::bit_width(code)) - 1;
  pending_ = pending_ << length | (code ^ 1U << length);
  pending_count_ += length;
  if (pending_count_ >= 32) flush();
}

void Group4Encoder::flush() {
  for (; pending_count_ >= 8; pending_count_ -= 8)
    out_.push_back(uint8_t(pending_ >> (pending_count_ - 8)));
}

void Group4Encoder::put_run(int length, bool black) {
  constexpr size_t longest = white_runs.size() + long_runs.size() - 64;
  const auto& codes = black ? black_runs : white_runs;
  while (length >= 64) {
    const size_t sixty_fours = std::min(size_t(length / 64), longest);
    const size_t index = 63 + sixty_fours;
    put(index < codes.size() ? codes[index] : long_runs[index - codes.size()]);
    length -= int(sixty_fours * 64);
  }
  put(codes[length]);
}

void Group4Encoder::find_changes(const uint8_t* bits, bool white) {
  std::copy_n(bits, (width_ + 7) / 8, padded_.begin());
  int* end = changes_.data();
  auto before = uint64_t{white};
  for (int x = 0; x < width_; x += word_bits) {
    const uint64_t word = load_big_endian(&padded_[x / 8]);
    for (uint64_t edges = word ^ (word >> 1 | before << 63); edges != 0;) {
      const int place = std::countl_zero(edges);
      *end++ = x + place;
      edges ^= uint64_t{1} << (63 - place);
    }
    before = word & 1;
  }
  while (end > changes_.data() && end[-1] >= width_) --end;
  std::fill_n(end, 3, width_);
}

// The standard's names: a0 is how far the row has been coded, a1 and a2 are its next changes, and
// b1 and b2 are those above that start with a1's colour.
void Group4Encoder::add_row(const uint8_t* bits, bool white) {
  find_changes(bits, white);
  const int* const row = changes_.data();
  const int* const above = changes_above_.data();
  for (int a0 = -1, a = 0, b = 0; a0 < width_;) {
    while (above[b] <= a0) b += 2;
    const int a1 = row[a];
    const int b1 = above[b];
    if (b1 < width_ && above[b + 1] < a1) {
      put(pass_mode);
      a0 = above[b + 1];
    } else if (std::abs(a1 - b1) <= 3) {
      put(vertical_mode[a1 - b1 + 3]);
      a0 = a1;
      ++a;
      b = std::abs(b - 1);
    } else {
      put(horizontal_mode);
      put_run(a1 - std::max(a0, 0), a % 2 == 1);
      a0 = row[a + 1];
      put_run(a0 - a1, a % 2 == 0);
      a += 2;
    }
  }
  changes_.swap(changes_above_);
}

std::vector<uint8_t> Group4Encoder::finish() {
  put(end_of_line);
  put(end_of_line);
  put(1U << (8 - pending_count_ % 8) % 8);  // Zeros up to the end of the byte.
  flush();
  return std::move(out_);
}

}  // namespace recto
