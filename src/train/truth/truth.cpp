#include "train/truth/truth.hpp"

#include <algorithm>
#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <utility>

#include "base/file.hpp"
#include "base/text_file.hpp"
#include "image/image.hpp"
#include "kernels/kernels.hpp"
#include "prepare/cells.hpp"
#include "prepare/resample.hpp"
#include "train/truth/bidi.hpp"
#include "train/truth/files.hpp"
#include "train/truth/lstmf.hpp"
#include "train/truth/page_truth.hpp"
#include "train/truth/rendered_index.hpp"
#include "train/truth/transcription.hpp"

namespace recto::train {
namespace {

namespace fs = std::filesystem;

bool is_folder(const std::string& path) {
  std::error_code ignored;
  return fs::is_directory(path, ignored);
}

// The same for all the names of one file.
std::string canonical_name(const std::string& path) {
  std::error_code error;
  const fs::path real = fs::canonical(path, error);
  return error ? path : real.string();
}

class TruthReader {
 public:
  TruthReader(const OnLine& on_line, const OnProblem& on_problem)
      : on_line_(on_line), on_problem_(on_problem) {}

  void read(const std::string& path) {
    if (is_folder(path) || classify(path).kind != FileKind::other) {
      read_entry(path);
    } else {
      read_list(path);
    }
    // Only now is it known which images are pages.
    for (const std::string& image : images_without_text_) {
      if (!page_images_.contains(canonical_name(image))) report_missing_text(image);
    }
  }

 private:
  // Passes an Error of `step` to on_problem, unless it came from one of the caller's functions.
  template <typename Step>
  void reporting_errors(const std::string& origin, const char* remedy, const Step& step) {
    try {
      step();
    } catch (const Error& error) {
      if (in_caller_) throw;
      ErrorParts parts = error.parts();
      if (parts.file.empty()) parts.file = origin;
      call(on_problem_, Error(std::move(parts)).with_remedy(remedy));
    }
  }

  template <typename Function, typename Argument>
  void call(const Function& callback, Argument argument) {
    in_caller_ = true;
    callback(std::move(argument));
    in_caller_ = false;
  }

  void deliver(TruthLine line) { call(on_line_, std::move(line)); }

  void report(const std::string& origin, const std::string& cause, const std::string& remedy) {
    call(on_problem_, Error({Status::argument, cause, remedy, origin}));
  }

  void report_missing_text(const std::string& image) {
    const std::string text = fs::path(classify(image).stem).filename().string() + ".gt.txt";
    report(image, "it has no transcription", "type one into " + text + " beside it");
  }

  Plane grey_pixels(const Image& image, int page = 0) {
    Raster raster = image.decode(page, kernels_, context_.limits, deadline_);
    if (!raster.damage.empty()) throw Error(Status::bad_image, raster.damage);
    if (raster.blue.empty()) return std::move(raster.luma);
    // Letters may differ from their ground in colour alone.
    const auto contrast = [&](const Plane* plane) {
      const Histogram levels = levels_of(context_, *plane, 1);
      return levels.percentile(98) - levels.percentile(2);
    };
    const Plane* const chroma =
        contrast(&raster.blue) > contrast(&raster.red) ? &raster.blue : &raster.red;
    if (contrast(chroma) <= 2 * contrast(&raster.luma)) return std::move(raster.luma);
    return with_width(context_.kernels,
                      with_height(context_.kernels, *chroma, raster.luma.height()),
                      raster.luma.width());
  }

  void read_list(const std::string& list) {
    reporting_errors(list, "check the list", [&] {
      const std::vector<std::string> entries = parse_list(read_text_file(list));
      const auto is_path = [&](const std::string& entry) {
        return classify(entry).kind != FileKind::other || listed_file(list, entry);
      };
      if (std::ranges::none_of(entries, is_path)) {
        return report(list, "it is not ground truth",
                      "name a folder of line images with .gt.txt files, a list of .lstmf files, or "
                      "PAGE XML or ALTO");
      }
      for (const std::string& entry : entries) {
        if (const auto path = listed_file(list, entry)) {
          read_entry(*path);
        } else {
          report(entry, "no such file", "correct its line in " + list);
        }
      }
    });
  }

  void read_entry(const std::string& path) {  // NOLINT(misc-no-recursion): folders are finite.
    if (is_folder(path)) return read_folder(path);
    const FileName name = classify(path);
    const std::string text = name.stem + ".gt.txt";
    std::error_code ignored;
    switch (name.kind) {
      case FileKind::image:
        return fs::exists(text, ignored) ? read_pair(path, text) : report_missing_text(path);
      case FileKind::text:
        return read_pair(image_for(name.stem).value_or(""), path);
      case FileKind::lstmf:
        return read_lstmf(path);
      case FileKind::xml:
        return read_xml(path, true);
      case FileKind::other:
        return report(path, "it is not ground truth", "list line images, .lstmf or XML files");
    }
  }

  void read_folder(const std::string& folder) {                   // NOLINT(misc-no-recursion)
    if (!folders_.insert(canonical_name(folder)).second) return;  // A link led back to it.
    std::map<std::string, FileGroup> groups;
    reporting_errors(folder, "check the folder", [&] { groups = groups_in(folder); });
    for (const auto& [stem, group] : groups) {
      if (!group.xml.empty()) read_xml(group.xml, false);
      const bool paired = !group.image.empty() && !group.text.empty();
      // A text beside a page's XML is that of the whole page.
      const bool is_page =
          !group.xml.empty() &&
          (group.image.empty() || page_images_.contains(canonical_name(group.image)));
      // tesstrain leaves an .lstmf file beside each pair, with the same line in it.
      if (!paired && !group.lstmf.empty()) {
        read_lstmf(group.lstmf);
      } else if (!group.text.empty() && !is_page) {
        read_pair(group.image, group.text);
      } else if (!group.image.empty()) {
        images_without_text_.push_back(group.image);
      }
      if (!group.folder.empty()) read_folder(group.folder);
    }
  }

  void read_pair(const std::string& image, const std::string& text_file) {
    if (image.empty()) {
      const std::string leaf = fs::path(classify(text_file).stem).filename().string();
      return report(text_file, "it has no image", "put the line beside it as " + leaf + ".png");
    }
    reporting_errors(text_file, "correct it", [&] {
      const std::string text = usable_transcription(read_text_file(text_file));
      reporting_errors(image, "replace it", [&] {
        deliver({image, grey_pixels(Image::open(image)), text,
                 rendered_.styles_of(classify(image).stem, text)});
      });
    });
  }

  void read_lstmf(const std::string& path) {
    reporting_errors(path, "make it again, or use the images and texts that it was made from", [&] {
      const FileBytes file = FileBytes::open(path, INT64_MAX);
      parse_lstmf(file.bytes(), [&](const LstmfLine& line) {
        const std::string origin =
            line.lines_in_file == 1 ? path : path + ", line " + std::to_string(line.number);
        reporting_errors(origin, "make the file again", [&] {
          deliver({origin, grey_pixels(Image(FileBytes::borrow(line.image), origin)),
                   usable_transcription(reading_order(line.text))});
        });
      });
    });
  }

  // XML of other kinds, such as METS, lies among the pages of most exports.
  void read_xml(const std::string& path, bool named) {
    reporting_errors(path, "export it again as PAGE XML or ALTO", [&] {
      const auto pages = parse_page_truth(read_text_file(path));
      if (!pages && !named) return;
      if (!pages) throw Error(Status::unsupported, "it is neither PAGE XML nor ALTO");
      if (pages->empty()) throw Error(Status::bad_image, "it has no page");
      for (const AnnotatedPage& page : *pages) read_page(path, page);
    });
  }

  void read_page(const std::string& xml, const AnnotatedPage& page) {
    const std::optional<std::string> path = image_of_page(xml, page.image_name);
    if (!path) {
      const std::string name = page.image_name.empty() ? "" : ' ' + page.image_name;
      return report(xml, "its image" + name + " is missing", "put it in the same folder");
    }
    const auto [first_reader, is_first] = page_images_.emplace(canonical_name(*path), xml);
    if (!is_first && first_reader->second != xml) {  // Its lines would count twice.
      return report(xml, "its page was already read from " + first_reader->second,
                    "keep one of the two");
    }
    if (page.lines.empty()) {
      return report(xml, "the page has no text lines", "mark and transcribe them, or remove it");
    }
    const Image image = Image::open(*path);
    if (page.image_page >= image.page_count()) {
      return report(xml, "it has more pages than " + *path, "export one file a page");
    }
    const Plane pixels = grey_pixels(image, page.image_page);
    check_shape(page, pixels.size());
    for (const AnnotatedLine& line : page.lines) {
      const std::string origin = xml + ", line " + line.id;
      reporting_errors(origin, "correct it", [&] {
        std::string text = usable_transcription(line.text);
        deliver({origin, cut_annotated_line(context_.limits, line, page, pixels), std::move(text)});
      });
    }
  }

  const Kernels kernels_ = kernels_for(best_isa());
  ThreadPool pool_{1};
  Deadline deadline_;
  StageContext context_{kernels_.image, pool_, deadline_};
  const OnLine& on_line_;
  const OnProblem& on_problem_;
  bool in_caller_ = false;

  RenderedIndex rendered_;
  std::set<std::string> folders_;
  std::map<std::string, std::string> page_images_;  // To the XML file of each.
  std::vector<std::string> images_without_text_;
};

}  // namespace

void read_truth(const std::string& path, const OnLine& on_line, const OnProblem& on_problem) {
  if (std::error_code ignored; !fs::exists(path, ignored)) {
    throw Error(Status::io, "no such file or folder", "check the name").in_file(path);
  }
  TruthReader(on_line, on_problem).read(path);
}

}  // namespace recto::train
