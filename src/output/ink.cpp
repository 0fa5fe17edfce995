// The thresholded pages in which lines are sought, for finding out why text was missed.
// They are a TIFF in black and white, with a page for each.
#include "base/byte_reader.hpp"
#include "image/image.hpp"
#include "kernels/kernels.hpp"
#include "output/encode.hpp"
#include "output/formats.hpp"
#include "prepare/prepared_page.hpp"

namespace recto {
namespace {

void set_bits(const Runs& runs, int width, Plane& bits) {
  runs.for_each_in({0, 0, width, bits.height()}, [&](int y, int index) {
    for (int x = std::max(runs[index].left, 0); x < std::min(runs[index].right, width); ++x) {
      bits.row(y)[x / 8] |= 0x80 >> x % 8;
    }
  });
}

class InkWriter final : public Writer {
 public:
  explicit InkWriter(std::string comment) : comment_(std::move(comment)) {}

  void add(const Page& page, const PageSource& source, std::string& /*out*/) override {
    const Raster raster = source.image->decode(source.index, *source.kernels, source.limits, {});
    ThreadPool pool(1);
    const Deadline deadline;
    const StageContext context{source.kernels->image, pool, deadline, source.limits};
    const PreparedPage prepared =
        prepare_page(context, oriented_image(context, raster, {}, squares_pixels(page.upright)),
                     {.may_turn = false});
    const Point size = prepared.image.grey->size();
    Plane bits(divide_up(size.x, 8), size.y, 0);
    set_bits(prepared.ink.runs, size.x, bits);
    set_bits(prepared.rules.mask, size.x, bits);
    const int resolution =
        std::max(page.resolution.x, page.resolution.y);  // The image's pixels are square.
    tiff_.add(
        {bits.row(0), size, bits.stride(), PixelFormat::bits_1_black, {resolution, resolution}},
        comment_);
  }

  void end(std::string& out) override { out += as_text(tiff_.file()); }

 private:
  std::string comment_;
  FaxTiff tiff_;
};

}  // namespace

std::unique_ptr<Writer> make_ink_writer(const WriterOptions& options) {
  return std::make_unique<InkWriter>(options.comment);
}

}  // namespace recto
