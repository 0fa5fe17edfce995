// recto-train lines: pages to line images, with drafts of their text for a person to correct.
#include <recto/recto.hpp>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <map>
#include <set>

#include "cli/common/options.hpp"
#include "cli/common/output_file.hpp"
#include "cli/common/program.hpp"
#include "cli/common/text.hpp"
#include "cli/input/pages.hpp"
#include "cli/input/sources.hpp"
#include "cli/train/commands.hpp"
#include "cli/train/line_images.hpp"
#include "train/truth/transcription.hpp"

namespace recto::cli {
namespace {

namespace fs = std::filesystem;

struct LinesSettings {
  std::vector<std::string> inputs;
  std::string output_folder;
  PageList pages;
  EngineOptions engine;
  ReadOptions read;
  bool quiet = false;
  bool help = false;
};

constexpr Option<LinesSettings> options[] = {
    {'o', "output-dir", "DIR", "write the lines here",
     [](LinesSettings& s, const char* v) { s.output_folder = not_empty(v); }, "Options"},
    {'l', "lang", "LANG[+LANG]", "languages or models to draft with (default: auto)",
     [](LinesSettings& s, const char* v) { s.engine.languages(not_empty(v)); }},
    {0, "tessdata-dir", "DIR", "look here first for models",
     [](LinesSettings& s, const char* v) { s.engine.model_folder(existing_folder(v)); }},
    {0, "pages", "LIST", "only these pages of each input, as in 1,4-6,9-",
     [](LinesSettings& s, const char* v) { s.pages.add(v); }},
    {'j', "threads", "N", "use N threads (default: one for each usable CPU)",
     [](LinesSettings& s, const char* v) { s.engine.threads(thread_number(v)); }},
    {'q', "quiet", nullptr, "print errors, but no warnings or summary",
     [](LinesSettings& s, const char*) { s.quiet = true; }},
    {'h', "help", nullptr, "print this help", [](LinesSettings& s, const char*) { s.help = true; }},
};

constexpr std::string_view usage =
    "Usage: recto-train lines [OPTION]... PAGE... -o DIR\n"
    "Cut pages into line images, each with a .gt.txt file that holds Recto's reading\n"
    "for you to correct. A PAGE is an image, a PDF or a folder of them. Pages that\n"
    "already have lines in DIR are skipped, so no correction is ever overwritten.\n";

// Two inputs of one name keep more of their paths. A dot would hide a file, or cut its name short
// in other tools.
std::vector<std::string> stems_of(const std::vector<Source>& sources) {
  const auto flattened = [](std::string name) {
    std::ranges::replace_if(
        name, [](char c) { return c == '/' || c == '.'; }, '-');
    return name;
  };
  std::vector<std::string> stems;
  std::map<std::string, int> uses;
  for (const Source& source : sources) {
    ++uses[stems.emplace_back(flattened(fs::path(source.name).replace_extension().string()))];
  }
  for (size_t i = 0; i < stems.size(); ++i) {
    if (uses[stems[i]] > 1) stems[i] = flattened(tree_name(sources[i].path));
  }
  return stems;
}

// The stems of the pages that have lines in the folder: "scan" for "scan_0001.png".
std::set<std::string> pages_in(const std::string& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  std::set<std::string> stems;
  if (!error) {
    for (const std::string& name : names_in(folder, error))
      stems.insert(name.substr(0, name.rfind('_')));
  }
  errno = error.value();
  if (error) throw_system_error(folder, "write in the folder");
  return stems;
}

// All or none, since a page with any file counts as done.
void write_files(const std::map<std::string, std::string>& files) {
  std::vector<std::string> written;
  try {
    for (const auto& [path, bytes] : files) {
      // The file system may take two names for one, as those that ignore case do.
      if (file_id(path)) throw_file_error(path, "it exists", "choose another folder");
      OutputFile file(path);
      file.write(bytes);
      file.commit();
      written.push_back(path);
    }
  } catch (...) {
    for (const std::string& path : written) std::remove(path.c_str());
    throw;
  }
}

class LineExporter {
 public:
  LineExporter(const LinesSettings& settings, const Sources& sources)
      : settings_(settings), sources_(sources), stems_(stems_of(sources.files)) {}

  // Returns whether all went well. One bad input does not stop the others.
  bool run() {
    const Engine engine(settings_.engine);
    done_ = pages_in(settings_.output_folder);
    for (const std::string& problem : sources_.problems) fail(problem);
    InputPages pages(
        {.pages = settings_.pages,
         .is_wanted = [this](const InputPage& page) { return page.error || is_new(page); },
         .max_pages = engine.limit(RECTO_LIMIT_PAGES)});
    for (const Source& source : sources_.files) pages.add(source.path);
    PageReader reader(pages, engine, settings_.read);
    while (const std::optional<InputPage> page = reader.next()) {
      try {
        page->error ? fail(page->error->what())
                    : write_lines(*page->image, *page->result, page->name(), stem_of(*page));
      } catch (const Error& error) {
        check_interruption();
        fail(error.what());
      }
    }
    if (lines_ > 0) {
      tell_unless_quiet("wrote " + counted(lines_, "line") + " of " + counted(pages_, "page") +
                        " to " + settings_.output_folder +
                        "; correct each .gt.txt before you train on them");
    }
    return !failed_;
  }

 private:
  void fail(const std::string& message) {
    tell(message);
    failed_ = true;
  }

  void tell_unless_quiet(const std::string& message) const {
    if (!settings_.quiet) tell(message);
  }

  [[nodiscard]] std::string stem_of(const InputPage& page) const {
    const std::string& stem = stems_[page.input];
    return page.image->page_count() == 1 ? stem : stem + "-p" + four_digits(page.index + 1);
  }

  bool is_new(const InputPage& page) {
    const std::string stem = stem_of(page);
    if (done_.insert(stem).second) return true;
    tell_unless_quiet(message_about(
        page.name(),
        "skipped, since " + settings_.output_folder + " has files named " + stem + "_*",
        "to cut it anyway, remove those or choose another folder"));
    return false;
  }

  void write_lines(const Image& input, const Page& page, const std::string& name,
                   const std::string& stem) {
    const Nodes found = page.root().lines();
    const std::vector<std::string> images = line_images(input.get(), page.get());

    std::map<std::string, std::string> files;
    for (size_t i = 0; i < images.size(); ++i) {
      if (images[i].empty()) continue;
      const fs::path path = fs::path(settings_.output_folder) / (stem + '_' + four_digits(i + 1));
      files[path.string() + ".png"] = images[i];
      files[path.string() + ".gt.txt"] = train::tidy_transcription(found[i].text()) + '\n';
    }
    write_files(files);
    lines_ += files.size() / 2;
    ++pages_;
    if (files.empty()) {
      tell_unless_quiet(
          message_about(name, "warning: no text was found", "check the page and --lang"));
    }
    for (const Warning& warning : page.warnings()) {
      // It is expected of a typeface that is still to be taught.
      if (warning.kind == RECTO_WARNING_LOW_CONFIDENCE) continue;
      if (warning.kind == RECTO_WARNING_DAMAGED_IMAGE) {
        fail(name + ": " + std::string(warning.message));
      } else {
        tell_unless_quiet(name + ": warning: " + std::string(warning.message));
      }
    }
  }

  const LinesSettings& settings_;
  const Sources& sources_;
  std::vector<std::string> stems_;
  std::set<std::string> done_;
  size_t pages_ = 0;
  size_t lines_ = 0;
  bool failed_ = false;
};

}  // namespace

int lines(int argc, char** argv) {
  LinesSettings settings;
  settings.inputs = parse_options("recto-train lines", options, settings, argc, argv);
  if (settings.help) {
    print(std::string(usage) + options_help(options));
    return 0;
  }
  if (settings.inputs.empty() || settings.output_folder.empty()) {
    throw UsageError("name pages and a folder, as in: recto-train lines scan.png -o lines/");
  }
  // A person corrects every error of a draft, which takes far longer than reading it well.
  settings.read.effort(RECTO_EFFORT_BEST);
  for (const std::string& input : settings.inputs) {
    if (std::error_code ignored; fs::equivalent(input, settings.output_folder, ignored)) {
      throw UsageError(
          message_about(input, "lines would lie among the pages", "choose another folder for -o"));
    }
  }
  const Sources sources = find_sources(settings.inputs, {}, {settings.output_folder});
  if (sources.files.empty() && sources.problems.empty()) {
    throw_file_error(settings.inputs[0], "it holds no image or PDF", "check the name");
  }
  return LineExporter(settings, sources).run() ? 0 : 1;
}

}  // namespace recto::cli
