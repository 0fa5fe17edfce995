#include "train/truth/lstmf.hpp"

#include "base/byte_reader.hpp"

namespace recto::train {

void parse_lstmf(std::span<const uint8_t> file,
                 const std::function<void(const LstmfLine&)>& on_line) {
  ByteReader reader(file, Status::bad_image, "the file");
  const auto counted = [&reader](uint64_t item_bytes = 1) {
    return reader.take(reader.u32() * item_bytes);
  };
  const auto refuse = [] { throw Error(Status::bad_image, "it is not an .lstmf file"); };

  const uint32_t count = reader.u32();
  if (count == 0 || count > file.size()) refuse();
  for (uint32_t index = 0; index < count; ++index) {
    const uint8_t present = reader.u8();
    if (present > 1) refuse();
    if (present == 0) continue;
    counted();     // The name of the page.
    reader.u32();  // Its number.
    const auto image = counted();
    counted();  // The language.
    const auto text = counted();
    counted(8);  // Boxes, and then the text of each.
    for (uint32_t texts = reader.u32(); texts > 0; --texts) counted();
    reader.u8();  // Whether the image was turned to lie level.
    on_line({index + 1, count, image, as_text(text)});
  }
}

}  // namespace recto::train
