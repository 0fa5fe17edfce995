#include "cli/input/pdf_file.hpp"

#include <fcntl.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <filesystem>
#include <span>

#include "cli/common/console.hpp"
#include "cli/common/files.hpp"
#include "cli/common/page_queue.hpp"
#include "cli/common/text.hpp"
#include "cli/input/pdf_scan.hpp"

namespace recto::cli {
namespace {

std::vector<std::string> words_of(std::string_view line) {
  std::vector<std::string> words;
  while (!line.empty()) {
    const std::string_view word = take_field(line, ' ');
    if (!word.empty()) words.emplace_back(word);
  }
  return words;
}

double number(const std::string& word) { return std::strtod(word.c_str(), nullptr); }

// Poppler's last words, without the "Syntax Error (123): " that it starts them with.
std::string complaint_of(std::string_view errors) {
  std::string_view line = errors;
  while (line.ends_with('\n')) line.remove_suffix(1);
  line.remove_prefix(line.rfind('\n') + 1);
  if (const size_t colon = line.find(": "); colon != std::string_view::npos)
    line.remove_prefix(colon + 2);
  return line.empty() ? "it ended early" : std::string(line);
}

// Slips of the program that wrote the file, after which Poppler still draws all that there is.
// Others that sound as mild do not belong here: a "Q" too many, or an operand too few, ends a page.
bool is_harmless(std::string_view error) {
  constexpr std::string_view slips[] = {
      "No current point in ", "Leftover args in content stream", "ExtGState '",
      "Missing 'endstream'",  "Unknown operator 'endstream'",    "Unknown operator 'endobj'"};
  const std::string complaint = complaint_of(error);
  return std::ranges::any_of(slips, [&](auto slip) { return complaint.starts_with(slip); });
}

// A row of `pdfimages -list`.
struct ListedImage {
  double pixels = 0;
  double resolution = 0;
  bool opens_as_stored = false;  // A JPEG or JPEG 2000 whose colours need nothing from the PDF.
  // pdfimages gives a palette of two colours as black and white, and takes any first colour but
  // pure black for white.
  bool needs_rendering = false;

  [[nodiscard]] double area() const { return pixels / (resolution * resolution); }
};

std::vector<ListedImage> listed_images(std::string_view list) {
  enum Column : uint8_t { width = 3, height, colour, components, bits, coding };
  constexpr size_t after_resolution = 2;  // The object's number, before it, is one word or two.
  std::vector<ListedImage> images;
  while (!list.empty()) {
    const std::vector<std::string> row = words_of(take_field(list, '\n'));
    if (row.size() <= coding + 2 + after_resolution || !parse_integer(row[0], 0, INT32_MAX))
      continue;
    const auto resolution = row.end() - after_resolution - 2;
    const bool plain = row[colour] == "gray" || row[colour] == "rgb" || row[colour] == "icc";
    images.push_back({number(row[width]) * number(row[height]),
                      std::max({number(resolution[0]), number(resolution[1]), 1.0}),
                      (row[coding] == "jpeg" || row[coding] == "jpx") && plain &&
                          row[bits] == "8" && row[components] != "4",
                      row[colour] == "index" && row[bits] == "1"});
  }
  return images;
}

// That of a scan with something on it, or else one at which small type reads well.
int rendering_resolution(const std::vector<ListedImage>& images, double page_area) {
  constexpr double for_type = 300;
  constexpr double least_over_a_scan = 200;
  double scan = 0;
  for (const ListedImage& image : images) {
    if (image.area() > page_area / 2) scan = std::max(scan, image.resolution);
  }
  // A poster has large type, and a photograph may claim to be the size of one.
  const auto filling = [&](double megapixels) { return std::sqrt(megapixels * 1e6 / page_area); };
  const double wanted =
      std::max(scan, std::min(scan > 0 ? least_over_a_scan : for_type, filling(40)));
  return int(std::clamp(std::min(wanted, filling(250)), 1.0, 2400.0));
}

void write_file(const std::string& path, std::string_view bytes) {
  const Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0600));
  if (!file || !write_all(file.get(), bytes)) throw_system_error(path, "write");
}

// The pixels of a PBM file are its last bytes.
void invert_bitmap(const std::string& path, Point size) {
  std::string file = read_file(path);
  const size_t pixels = std::min(file.size(), size_t(size.x + 7) / 8 * size.y);
  for (char& byte : std::span(file).last(pixels)) byte = char(~byte);
  write_file(path, file);
}

}  // namespace

class PdfFile::PageMaker {
 public:
  PageMaker(const PdfFile& file, size_t index)
      : file_(file), index_(index), name_(page_name(file.name_, index, file.page_count())) {}

  InputPage make() {
    const std::vector<ListedImage> images = listed_images(run("pdfimages", {"-list"}).output);
    for (const ListedImage& image : images) check_size(image.pixels);
    if (images.size() == 1 && !images[0].needs_rendering) {
      if (std::optional<InputPage> page = extract(images[0])) return *std::move(page);
    }
    return render(rendering_resolution(images, file_.areas_[index_]));
  }

 private:
  void check_size(double pixels) const {
    const auto limit = double(file_.bounds_.pixels);
    if (pixels <= limit) return;
    throw Error(RECTO_ERR_LIMIT, name_ + ": it has an image of " + fixed(pixels / 1e6, 1) +
                                     " megapixels and the limit is " + fixed(limit / 1e6, 1) +
                                     "; scale it down or raise RECTO_LIMIT_PAGE_PIXELS");
  }

  ChildResult run(const char* program, std::vector<std::string> command,
                  const std::string& target = "") {
    const std::string page = std::to_string(index_ + 1);
    command.insert(command.begin(), {program, "-f", page, "-l", page});
    command.push_back(file_.path_);
    if (!target.empty()) command.push_back(target);
    return file_.run(name_, std::move(command), deadline_, folder_);
  }

  std::optional<InputPage> extract(const ListedImage& listed) {
    const ChildResult described =
        run("pdftops", {"-level3", "-origpagesizes", "-rasterize", "never"}, "-");
    const std::optional<Scan> scan = find_bare_scan(described.output);
    if (!described.succeeded || !scan || double(scan->size.x) * scan->size.y != listed.pixels) {
      return std::nullopt;
    }
    std::vector<std::string> options;
    if (listed.opens_as_stored && !scan->remapped) options = {"-j", "-jp2"};
    const ChildResult result = run("pdfimages", options, folder_ / "scan");
    for (const char* extension : {"jpg", "jp2", "pbm", "ppm", "pgm"}) {
      const std::string path = folder_ / ("scan-000." + std::string(extension));
      if (!result.succeeded || !file_id(path)) continue;
      // pdfimages writes a stencil's bits as they are, though by default it is 0 that paints.
      if (scan->stencil && !scan->remapped) invert_bitmap(path, scan->size);
      return open(path, scan->resolution, scan->orientation, result);
    }
    return std::nullopt;
  }

  InputPage render(int resolution) {
    check_size(file_.areas_[index_] * resolution * resolution);
    const ChildResult result =
        run("pdftoppm", {"-r", std::to_string(resolution), "-cropbox", "-singlefile"},
            folder_ / "page");
    if (!result.succeeded || !file_id(folder_ / "page.ppm")) {
      throw Error(RECTO_ERR_BAD_IMAGE,
                  name_ + ": Poppler cannot render the page (" + complaint_of(result.errors) +
                      "); check that a viewer shows it, and that TMPDIR has room");
    }
    return open(folder_ / "page.ppm", {resolution, resolution}, 1, result);
  }

  // The image is mapped, so it outlasts its file.
  [[nodiscard]] InputPage open(const std::string& path, Point resolution, int orientation,
                               const ChildResult& made) const {
    InputPage page{.image = Image::open(path).relabelled(name_, resolution, orientation),
                   .damage = {}};
    // Poppler draws what it can of a damaged page. What it says of the file as a whole, such as
    // that it had to rebuild its index, is no news about this page.
    std::string news;  // The first, since the others tend to follow from it.
    for (std::string_view rest = made.errors; news.empty() && !rest.empty();) {
      const std::string_view line = take_field(rest, '\n');
      if (!line.starts_with("Syntax Error") || is_harmless(line)) continue;
      if (file_.known_errors_.find(line) == std::string::npos) news = line;
    }
    if (!news.empty()) {
      const bool lacks_data = news.find("Missing language pack") != std::string::npos;
      page.damage = "the page is damaged (" + complaint_of(news) + "), so text may be missing; " +
                    (lacks_data ? "install poppler-data" : "copy the file again");
    }
    return page;
  }

  const PdfFile& file_;
  size_t index_;
  std::string name_;
  TimePoint deadline_ = file_.deadline();
  TemporaryFolder folder_;
};

bool is_pdf(std::string_view start) {
  return start.substr(0, pdf_header_room).find("%PDF-") != std::string_view::npos;
}

PdfFile::PdfFile(const std::string& name, std::optional<std::string_view> bytes,
                 const PageBounds& bounds)
    : name_(name), bounds_(bounds) {
  if (bytes) {
    path_ = copy_.emplace() / "input.pdf";
    write_file(path_, *bytes);
  } else {
    std::error_code error;
    path_ = std::filesystem::canonical(name, error).string();
    errno = error.value();
    if (error) throw_system_error(name, "read");
  }
  read_info();
}

PdfFile::~PdfFile() {
  stop_ = true;
  prepared_.clear();
}

TimePoint PdfFile::deadline() const {
  if (bounds_.timeout.count() == 0) return TimePoint::max();
  constexpr std::chrono::milliseconds longest = std::chrono::years(100);  // That the clock holds.
  return TimePoint::clock::now() + std::min(bounds_.timeout, longest);
}

ChildResult PdfFile::run(const std::string& name, std::vector<std::string> command,
                         TimePoint deadline, const TemporaryFolder& folder) const {
  const std::string program = command[0];
  ChildResult result = run_child(std::move(command), folder, stop_, deadline);
  if (result.timed_out) {
    throw Error(RECTO_ERR_TIMED_OUT,
                name + ": the time limit passed in Poppler's " + program + "; raise it");
  }
  if (!result.found) {
    throw Error(RECTO_ERR_UNSUPPORTED, name_ + ": reading a PDF needs Poppler's " + program +
                                           "; install poppler-utils (with Homebrew, poppler)");
  }
  return result;
}

void PdfFile::read_info() {
  const ChildResult info =
      run(name_, {"pdfinfo", "-f", "1", "-l", std::to_string(INT32_MAX), path_}, deadline(),
          TemporaryFolder());
  if (!info.succeeded && info.errors.find("Incorrect password") != std::string::npos) {
    throw Error(RECTO_ERR_UNSUPPORTED,
                name_ +
                    ": the PDF is encrypted; make a copy without the password, as with "
                    "qpdf --password=PASSWORD --decrypt IN.pdf OUT.pdf");
  }
  // The title and the like come first, and may hold anything.
  std::string_view rest = info.output;
  rest.remove_prefix(rest.rfind("\nPages:") + 1);
  while (!rest.empty()) {
    const std::vector<std::string> row = words_of(take_field(rest, '\n'));
    if (row.size() < 6 || row[0] != "Page" || row[2] != "size:") continue;
    areas_.push_back(std::max(std::abs(number(row[3]) * number(row[5])), 1.0) / (72 * 72));
  }
  if (!info.succeeded || areas_.empty()) {
    throw Error(RECTO_ERR_BAD_IMAGE, name_ + ": the PDF is damaged or cut short (" +
                                         complaint_of(info.errors) + "); copy it again");
  }
  known_errors_ = info.errors;
}

void PdfFile::prepare(size_t index) {
  if (prepared_.contains(index)) return;
  // Deferred, if no thread can be had.
  prepared_[index] = std::async([this, index] { return PageMaker(*this, index).make(); });
}

InputPage PdfFile::page(size_t index) {
  auto prepared = prepared_.extract(index);
  return prepared ? prepared.mapped().get() : PageMaker(*this, index).make();
}

}  // namespace recto::cli
