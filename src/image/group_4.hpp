// Fax Group 4 compression (ITU-T T.6). libtiff's takes a twentieth of the time of reading a page.
#pragma once

#include <cstdint>
#include <vector>

namespace recto {

class Group4Encoder {
 public:
  explicit Group4Encoder(int width);

  // Eight pixels a byte, the leftmost in the highest bit. `white` is the bit of a white pixel.
  void add_row(const uint8_t* bits, bool white);
  std::vector<uint8_t> finish();

 private:
  void find_changes(const uint8_t* bits, bool white);
  void put(unsigned code);
  void flush();
  void put_run(int length, bool black);

  int width_;
  // Where a row's colour changes, first to black, and then its width three times.
  std::vector<int> changes_;
  std::vector<int> changes_above_;
  std::vector<uint8_t> padded_;
  std::vector<uint8_t> out_;
  uint64_t pending_ = 0;
  int pending_count_ = 0;
};

}  // namespace recto
