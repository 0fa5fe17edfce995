// recto-train render: fonts and text to worn line images, with their truth.
#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <filesystem>
#include <mutex>

#include "base/byte_reader.hpp"
#include "base/cpu_count.hpp"
#include "base/error.hpp"
#include "base/text.hpp"
#include "base/text_file.hpp"
#include "base/thread_pool.hpp"
#include "base/unicode.hpp"
#include "cli/common/files.hpp"
#include "cli/common/options.hpp"
#include "cli/common/program.hpp"
#include "cli/common/status_line.hpp"
#include "cli/common/text.hpp"
#include "cli/train/commands.hpp"
#include "kernels/kernels.hpp"
#include "output/encode.hpp"
#include "train/render/corpus.hpp"
#include "train/render/renderer.hpp"
#include "train/truth/transcription.hpp"

namespace recto::cli {
namespace {

struct RenderSettings {
  std::vector<std::string> fonts;
  std::vector<std::string> texts;
  std::string output_folder;
  size_t lines = 3000;
  train::RenderOptions render;
  bool pgm = false;
  uint64_t seed = 0;
  int threads = 0;
  bool quiet = false;
  bool help = false;
};

void add_wear(RenderSettings& settings, std::string_view list) {
  constexpr const char* expected =
      "a list of clean, scan, copy, fax, typewriter, till, dot-matrix, screen, thumbnail, photo, "
      "sign and pen, as in scan=3,fax";
  do {
    std::string_view weight = take_until(list, ',');
    const std::string_view name = take_until(weight, '=');
    const auto kinds = train::kinds_of_wear();
    const auto kind = std::ranges::find(kinds, name, &train::Wear::name);
    if (kind == kinds.end()) throw Expected{expected};
    settings.render.wear.push_back(
        {&*kind, weight.empty() ? 1 : uint32_t(integer(weight, 1, 1000, expected))});
  } while (!list.empty());
}

constexpr Option<RenderSettings> options[] = {
    {0, "font", "FONT", "a font file, a folder of them, or an installed family; may be repeated",
     [](RenderSettings& s, const char* v) { s.fonts.push_back(not_empty(v)); }, "What to draw"},
    {0, "text", "FILE", "running text, in any order; long lines are wrapped; may be repeated",
     [](RenderSettings& s, const char* v) { s.texts.push_back(not_empty(v)); }},
    {'n', "lines", "N", "draw N lines, reusing the text if it is short (default: 3000)",
     [](RenderSettings& s, const char* v) {
       s.lines = size_t(integer(v, 1, 9'999'999, "a number from 1 to 9999999"));
     }},
    {0, "wear", "LIST",
     "only these of clean, scan, copy, fax, typewriter, till, dot-matrix, screen, thumbnail, "
     "photo, sign and pen, each with an optional weight, as in scan=3,fax",
     [](RenderSettings& s, const char* v) { add_wear(s, v); }},
    {0, "non-text", "PERCENT",
     "draw specks, bar codes, halftones and the like in place of this share of the lines (default: "
     "0)",
     [](RenderSettings& s, const char* v) {
       s.render.non_text_percent = int(integer(v, 0, 100, "a number from 0 to 100"));
     }},

    {'o', "output-dir", "DIR", "write the lines here; runs with different seeds may share a folder",
     [](RenderSettings& s, const char* v) { s.output_folder = not_empty(v); }, "Result"},
    {0, "height", "N", "make the images N pixels high (default: 48)",
     [](RenderSettings& s, const char* v) {
       s.render.height = int(integer(v, 12, 128, "a number from 12 to 128"));
     }},
    {0, "pgm", nullptr, "write PGM, which is larger than PNG but much faster",
     [](RenderSettings& s, const char*) { s.pgm = true; }},

    {0, "seed", "N", "other lines, fonts and wear (default: 0)",
     [](RenderSettings& s, const char* v) {
       s.seed = uint64_t(integer(v, 0, INT64_MAX, "a number"));
     },
     "Running"},
    {'j', "threads", "N", "use N threads (default: one for each usable CPU)",
     [](RenderSettings& s, const char* v) { s.threads = thread_number(v); }},
    {'q', "quiet", nullptr, "print only warnings and errors",
     [](RenderSettings& s, const char*) { s.quiet = true; }},
    {'h', "help", nullptr, "print this help",
     [](RenderSettings& s, const char*) { s.help = true; }},
};

constexpr std::string_view usage =
    "Usage: recto-train render --font FONT --text FILE -o DIR [OPTION]...\n"
    "Draw lines of the text in the fonts, worn as by scanners, faxes, screens and\n"
    "cameras, each with its .gt.txt file. DIR is then ready for recto-train fit.\n";

std::string missing_characters(const std::map<char32_t, size_t>& missing) {
  constexpr size_t most_named = 12;
  std::vector<std::pair<char32_t, size_t>> commonest(missing.begin(), missing.end());
  std::ranges::stable_sort(commonest, std::greater{}, &std::pair<char32_t, size_t>::second);
  std::vector<std::string> names;
  for (const auto& [code, count] : commonest) {
    if (names.size() < most_named) names.push_back(described(code));
  }
  const size_t others = missing.size() - names.size();
  return joined(names, ", ") + (others > 0 ? " and " + std::to_string(others) + " more" : "");
}

std::vector<std::string> read_lines(const RenderSettings& settings, const train::FontSet& fonts,
                                    train::Random random) {
  train::Corpus corpus(fonts, random);
  for (const std::string& path : settings.texts) corpus.add(read_text_file(path));
  std::vector<std::string> lines = corpus.take_lines();
  ErrorParts problem{Status::argument, "it holds no text", "check the name",
                     joined(settings.texts, ", ")};
  if (const auto missing = corpus.missing(); !missing.empty()) {
    problem.cause = std::string(lines.empty() ? "no word can be drawn" : "words are left out") +
                    ", since no font has " + missing_characters(missing);
    problem.remedy = "add a --font that does";
    if (!lines.empty()) tell("warning: " + describe(problem));
  }
  if (lines.empty()) throw Error(problem);
  return lines;
}

std::string png_file(const Plane& pixels) {
  return std::string(
      as_text(encode_png({pixels.row(0), pixels.size(), pixels.stride(), PixelFormat::grey, {}})));
}

std::string pgm_file(const Plane& pixels) {
  std::string file =
      "P5\n" + std::to_string(pixels.width()) + ' ' + std::to_string(pixels.height()) + "\n255\n";
  for (int y = 0; y < pixels.height(); ++y)
    file += as_text({pixels.row(y), size_t(pixels.width())});
  return file;
}

// A run's files are named by its seed, so several runs can fill one folder.
class LineFolder {
 public:
  LineFolder(const std::string& folder, uint64_t seed, bool pgm)
      : folder_(folder), prefix_("rendered-" + std::to_string(seed)), pgm_(pgm) {
    std::error_code error;
    std::filesystem::create_directories(folder, error);
    errno = error.value();
    if (error) throw_system_error(folder, "make the folder");
    index_ = create(prefix_ + ".tsv");
    append(index_, prefix_ + ".tsv", "name\twear\tfont\tstyles\n");
  }

  // Returns its row of the index. Any thread may call this.
  [[nodiscard]] std::string write_line(size_t number, const train::RenderedLine& line) const {
    const std::string digits = std::to_string(number);
    const std::string name = prefix_ + '_' + std::string(7 - digits.size(), '0') + digits;
    write(name + (pgm_ ? ".pgm" : ".png"), pgm_ ? pgm_file(line.pixels) : png_file(line.pixels));
    write(name + ".gt.txt", (line.text.empty() ? std::string(train::no_text) : line.text) + '\n');

    std::string row = name + '\t' + std::string(line.wear->name) + '\t';
    row += line.font->description().name + '\t';
    for (const uint8_t style : line.styles) row += char('0' + style);
    return row + '\n';
  }

  void add_to_index(std::string_view rows) const { append(index_, prefix_ + ".tsv", rows); }

 private:
  [[nodiscard]] std::string path_of(const std::string& name) const {
    return (folder_ / name).string();
  }

  // Not an OutputFile, whose draft and lock would cost more than drawing the line.
  [[nodiscard]] Descriptor create(const std::string& name) const {
    Descriptor file(open(path_of(name).c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    if (!file && errno == EEXIST) {
      throw Error({Status::io, "it is there from an earlier run",
                   "add more lines with another --seed, or choose another folder", path_of(name)});
    }
    if (!file) throw_system_error(path_of(name), "create it");
    return file;
  }

  // A part of a text would be a wrong truth, so it does not stay.
  void append(const Descriptor& file, const std::string& name, std::string_view bytes) const {
    if (write_all(file.get(), bytes)) return;
    const int cause = errno;
    unlink(path_of(name).c_str());
    errno = cause;
    throw_system_error(path_of(name), "write");
  }

  void write(const std::string& name, std::string_view bytes) const {
    append(create(name), name, bytes);
  }

  std::filesystem::path folder_;
  std::string prefix_;
  bool pgm_;
  Descriptor index_;
};

}  // namespace

int render(int argc, char** argv) {
  RenderSettings settings;
  const std::vector<std::string> words =
      parse_options("recto-train render", options, settings, argc, argv);
  if (settings.help) {
    print(std::string(usage) + options_help(options));
    return 0;
  }
  if (!words.empty()) {
    throw UsageError(in_quotes(words[0]) +
                     " belongs to no option; put --font before each font, and --text before each "
                     "text");
  }
  if (settings.fonts.empty() || settings.texts.empty() || settings.output_folder.empty()) {
    throw UsageError(
        "name a font, a text and a folder, as in: recto-train render --font Foo.ttf --text "
        "corpus.txt -o lines/");
  }

  const train::Random random(settings.seed);
  const train::FontSet fonts(settings.fonts);
  const std::vector<std::string> texts = read_lines(settings, fonts, random.branch(0));
  const LineFolder folder(settings.output_folder, settings.seed, settings.pgm);
  const Kernels kernels = kernels_for(best_isa());

  std::vector<std::string> rows(settings.lines);
  std::atomic<size_t> next = 0;
  std::mutex status_mutex;
  StatusLine status(!settings.quiet);
  const auto draw_lines = [&](train::LineRenderer renderer) {
    for (size_t i = next++; i < rows.size(); i = next++) {
      check_interruption();
      const auto line = renderer.render(texts[i % texts.size()], random.branch(i + 1));
      if (line) rows[i] = folder.write_line(i + 1, *line);
      const std::lock_guard lock(status_mutex);
      status.update([&](size_t columns) {
        return with_bar(double(i) / double(rows.size()), counted(i, "line"), columns);
      });
    }
  };
  ThreadPool pool(thread_count(settings.threads));
  pool.for_each(size_t(pool.size()), [&](size_t /*thread*/) {
    try {
      draw_lines({fonts, settings.render, kernels.image});
    } catch (...) {
      next = rows.size();  // Stops the other threads.
      throw;
    }
  });
  status.hide();
  folder.add_to_index(joined(rows, ""));

  const auto failed = size_t(std::ranges::count(rows, std::string()));
  if (failed > 0) {
    tell("warning: " + counted(failed, "line") +
         " could not be shaped with these fonts; add a --font that has all their glyphs");
  }
  if (!settings.quiet) {
    tell("wrote " + counted(rows.size() - failed, "line") + " in " +
         counted(fonts.fonts().size(), "font") + " to " + settings.output_folder);
  }
  return failed < rows.size() ? 0 : 1;
}

}  // namespace recto::cli
