#include "cli/common/document.hpp"

#include <algorithm>

#include "cli/common/program.hpp"
#include "cli/common/text.hpp"

namespace recto::cli {
namespace {

namespace fs = std::filesystem;

std::string numbered_path(const Target& target, size_t page) {
  std::string path = target.path;
  std::string extension = extension_of(target.format);
  if (!lower_case(path).ends_with(extension)) extension = fs::path(path).extension().string();
  return path.insert(path.size() - extension.size(), '-' + four_digits(page));
}

}  // namespace

Format find_format(const std::string& name) {
  std::vector<std::string> known;
  for (const Format& format : formats()) {
    if (format.name == name) return format;
    known.emplace_back(format.name);
  }
  throw UsageError("there is no format " + in_quotes(name) + "; choose from " +
                   joined(known, ", "));
}

std::string extension_of(const std::string& format) {
  return std::string(find_format(format).extension);
}

std::optional<fs::file_time_type> time_written(const Target& target) {
  const auto time_of = [](const std::string& path) {
    return file_id(path) ? std::optional(fs::last_write_time(path)) : std::nullopt;
  };
  if (!find_format(target.format).single_page) return time_of(target.path);
  return std::max(time_of(target.path), time_of(numbered_path(target, 1)));
}

Document::Document(std::span<const Target> targets, const WriterOptions& options, Sync sync)
    : options_(options), sync_(sync) {
  for (const Target& target : targets) {
    Output& output = outputs_.emplace_back(target);
    if (find_format(target.format).single_page && !output.file.is_direct()) continue;
    output.writer.emplace(target.format, options).write_to([&output](std::string_view bytes) {
      output.file.write(bytes);
    });
  }
}

void Document::add(const Page& page, const Image& image, std::span<const SavedFigure> figures) {
  for (Output& output : outputs_) {
    if (output.writer) {
      for (const SavedFigure& figure : figures) {
        const std::string& from = output.file.is_direct() ? "-" : output.target.path;
        output.writer->link_picture(figure.block, link_to(figure, from));
      }
      output.writer->add(page, image);
      continue;
    }
    if (pages_ == 1) output.file.set_note(incomplete_note);
    if (pages_ > 0) write_last_page(output);
    Writer writer(output.target.format, options_);
    writer.skip(pages_ + skipped_);
    writer.add(page, image);
    writer.finish();
    output.last_page = writer.take();
  }
  last_number_ = ++pages_ + skipped_;
}

void Document::write_last_page(const Output& output) const {
  OutputFile file(numbered_path(output.target, last_number_));
  file.write(output.last_page);
  if (sync_ == Sync::to_disk) file.sync();
  file.commit();
}

void Document::skip(size_t pages) {
  skipped_ += pages;
  for (Output& output : outputs_) {
    if (output.writer) output.writer->skip(pages);
  }
}

void Document::commit(std::string_view note, const WarningHandler& warn) {
  const auto is_split = [&](const Output& output) { return !output.writer && pages_ > 1; };
  for (Output& output : outputs_) {
    if (output.writer) {
      output.writer->finish();
      for (const auto& warning : output.writer->warnings()) warn(output.target.path, warning);
    } else if (!is_split(output)) {
      output.file.write(output.last_page);
    }
    if (sync_ == Sync::to_disk) output.file.sync();
  }
  for (Output& output : outputs_) {
    if (!note.empty()) output.file.set_note(incomplete_note);  // In case the run ends here.
    is_split(output) ? write_last_page(output) : output.file.commit();
    output.file.set_note(note);
  }
}

}  // namespace recto::cli
