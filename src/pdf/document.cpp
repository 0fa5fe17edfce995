#include "pdf/document.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "base/byte_reader.hpp"
#include "image/row_sink.hpp"
#include "pdf/scan_image.hpp"

namespace recto::pdf {
namespace {

std::string damage_note(const std::string& detail,
                        const std::string& remedy = "copy the file again") {
  if (detail.empty()) return {};
  return "the page is damaged (" + detail + "), so text may be missing; " + remedy;
}

// That of a scan with something on it, or else one at which small type reads well.
int resolution_for(const PageContent& content) {
  constexpr double for_type = 300;
  constexpr double least_over_a_scan = 200;
  const double scan = content.scan_resolution >= 1 ? content.scan_resolution + 0.5 : 0;
  const double inches_a_unit = content.frame.unit / 72;
  const double square_inches = content.frame.box.area() * inches_a_unit * inches_a_unit;
  // A poster has large type, and a photograph may claim to be the size of one.
  const auto filling = [&](double megapixels) {
    return std::sqrt(megapixels * 1e6 / square_inches);
  };
  const double wanted =
      std::max(scan, std::min(scan > 0 ? least_over_a_scan : for_type, filling(40)));
  return int(std::clamp(std::min(wanted, filling(content.layers > 1 ? 100 : 250)), 1.0, 2400.0));
}

// Poppler blurs an image unless it covers exactly its own number of pixels, and counts one more if
// the image ends on a pixel's edge. So a scan is drawn a hair under its own density.
Scale scale_for(const PageContent& content, int resolution) {
  const double wanted = resolution * content.frame.unit * 1000;
  const RealPoint own = {content.scan_density.x * Scale::units,
                         content.scan_density.y * Scale::units};
  if (std::abs(own.x - wanted) < wanted / 300 && std::abs(own.y - own.x) < wanted / 1000) {
    return {int64_t(own.x - 0.5), int64_t(own.y - 0.5)};
  }
  return {int64_t(wanted), int64_t(wanted)};
}

// The pixels that a page is drawn on.
struct Canvas {
  Canvas(const PageContent& content, const Limits& limits)
      : resolution(resolution_for(content)), scale(scale_for(content, resolution)) {
    const PageFrame& frame = content.frame;
    const AffineMap to_pixels = frame.to_shown().then(
        {double(scale.x) / Scale::units, 0, 0, double(scale.y) / Scale::units});
    const Rectangle drawn = frame.box.mapped(to_pixels);
    const auto side = [](double pixels) { return int64_t(std::clamp(pixels + 0.999, 1.0, 1e9)); };
    size = checked_size(side(drawn.width()), side(drawn.height()), limits, 3 * content.layers);
    to_user_space = to_pixels.inverse();
  }

  [[nodiscard]] Image labelled(const Image& image, int orientation = 1) const {
    return image.relabelled("", {resolution, resolution}, orientation);
  }

  int resolution;
  Scale scale;
  Point size;
  AffineMap to_user_space;
};

PageImage blank_page(const PageContent& content, const Limits& limits) {
  const Canvas canvas(content, limits);
  const auto stride = ptrdiff_t(row_bytes(PixelFormat::bits_1_black, canvas.size.x));
  const std::vector<uint8_t> bits(size_t(stride) * size_t(canvas.size.y));
  const PixelView white = {bits.data(), canvas.size, stride, PixelFormat::bits_1_black, {}};
  return {canvas.labelled(Image::from_pixels(white, limits)),
          canvas.to_user_space,
          damage_note(content.damage),
          {}};
}

// Poppler reports slips that hide nothing in the same words as losses. Only it can tell whether an
// image or a font could be drawn, so it is believed on pages that depend on one.
std::string damage_of(const PageContent& content, const std::string& complaint) {
  if (!content.damage.empty()) return damage_note(content.damage);
  if (content.needs_font_data) {
    return damage_note(complaint, "install poppler-data and a font for the page's script");
  }
  return content.scan_resolution > 0 ? damage_note(complaint) : "";
}

// As EXIF numbers it: the turn that sets most of the text upright, as for a table in landscape.
int orientation_of(std::span<const OwnLine> lines) {
  constexpr int orientations[] = {1, 8, 3, 6};
  std::array<size_t, 4> characters{};
  for (const OwnLine& line : lines) {
    for (const OwnWord& word : line) {
      characters[size_t(word.style.quarter_turns - int(word.style.vertical)) % 4] +=
          word.text.size();
    }
  }
  return orientations[std::ranges::max_element(characters) - characters.begin()];
}

void render(const PageContent& content, const PageRequest& request, const CropReader& read,
            const std::function<void(PageImage)>& decode) {
  const Canvas canvas(content, request.limits);
  const Rendering drawn(content.cut_out, content.layers, canvas.scale, canvas.size,
                        request.deadline);
  std::vector<OwnLine> own_text;
  if (content.layers >= text_mask) {
    own_text =
        take_own_text(list_words(content.cut_out, text_mask, canvas.scale, request.deadline),
                      {drawn.page(appearance), drawn.page(text_mask), drawn.page(without_text)},
                      read, request.deadline);
  }
  for (OwnLine& line : own_text) {
    for (OwnWord& word : line) {
      if (size_t(word.style.font) < content.font_styles.size())
        word.type = content.font_styles[size_t(word.style.font)];
    }
  }
  // A stamp may run in any direction over a scan.
  const int orientation = content.scan_resolution > 0 ? 1 : orientation_of(own_text);
  decode({canvas.labelled(Image(FileBytes::borrow(drawn.first_file()), ""), orientation),
          canvas.to_user_space, damage_of(content, drawn.complaint()), std::move(own_text)});
}

}  // namespace

Document::Document(InputFile file, std::string password)
    : file_(std::move(file)), password_(std::move(password)) {
  const QpdfModule& qpdf = qpdf_module();
  Failure failure = qpdf.open_parser(view_of(file_), password_, parser_);
  // One password may be given for many files.
  if (failure && !password_.empty() && !qpdf.open_parser(view_of(file_), "", parser_)) {
    failure.reset();
    password_.clear();
  }
  file_.check_whole();
  throw_if(std::move(failure));
}

Document::~Document() = default;

int Document::page_count() const { return parser_->page_count(); }

PageContent Document::parse(const PageRequest& request) const {
  PageContent content;
  Failure failure = parser_->parse(request, content);
  file_.check_whole();
  throw_if(std::move(failure));
  return content;
}

void Document::with_image(int page, const Limits& limits, const Deadline& deadline,
                          const std::function<void(const Image&)>& decode) const {
  with_page(page, limits, deadline, {}, [&](const PageImage& shown) { decode(shown.image); });
}

void Document::with_page(int page, const Limits& limits, const Deadline& deadline,
                         const CropReader& read,
                         const std::function<void(PageImage)>& decode) const {
  if (page < 0 || page >= page_count()) throw Error(Status::argument, "there is no such page");
  PageRequest request{page, true, read != nullptr, limits, deadline};
  PageContent content = parse(request);
  if (content.scan) {
    std::string damage;
    try {
      if (const std::optional<Image> image = image_of(*content.scan, content.frame, limits)) {
        const AffineMap placement = to_user_space(*content.scan);
        content.scan.reset();
        return decode({*image, placement, damage_note(content.damage), {}});
      }
    } catch (const Error& error) {
      if (error.status() != Status::bad_image && error.status() != Status::unsupported) throw;
      if (error.status() == Status::bad_image) damage = "its image cannot be decoded to the end";
    }
    request.accepts_scan = false;
    content = parse(request);
    if (content.damage.empty()) content.damage = damage;
  }
  if (content.layers == 0) return decode(blank_page(content, limits));
  render(content, request, read, decode);
}

Image open_image(const InputFile& file, const std::string& name, const std::string& password) {
  // Viewers allow a kilobyte of something else before the header.
  const size_t header =
      with_file_named(name, 0, [&] { return as_text(file.bytes(0, 1024).bytes()).find("%PDF-"); });
  try {
    if (header != 0) return {file, name};  // An image may mention a PDF's header in a comment.
  } catch (const Error&) {
    if (header == std::string_view::npos) throw;
  }
  return {
      with_file_named(name, 0, [&] { return std::make_shared<const Document>(file, password); }),
      name};
}

}  // namespace recto::pdf
