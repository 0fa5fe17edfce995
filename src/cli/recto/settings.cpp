#include "cli/recto/settings.hpp"

#include <algorithm>
#include <climits>

#include "cli/common/limits.hpp"
#include "cli/common/text.hpp"

namespace recto::cli {
namespace {

int64_t amount(const char* text, int64_t unit, const char* expected) {
  const std::optional<int64_t> value = parse_amount(text, unit);
  if (!value) throw Expected{expected};
  return *value;
}

template <recto_limit limit>
void set_limit(Settings& settings, const char* value) {
  settings.engine.limit(limit, amount(value, limit_names[limit].unit, "a number, as in 500"));
}

void set_region(Settings& settings, const char* value) {
  constexpr const char* expected = "LEFT,TOP,WIDTH,HEIGHT in pixels, as in 0,100,800,600";
  constexpr int most = INT_MAX / 2;
  std::string_view fields = value;
  const auto left = int32_t(integer(take_until(fields, ','), 0, most, expected));
  const auto top = int32_t(integer(take_until(fields, ','), 0, most, expected));
  const auto width = int32_t(integer(take_until(fields, ','), 1, most, expected));
  const auto height = int32_t(integer(fields, 1, most, expected));
  settings.read.add_region(Box{left, top, left + width, top + height});
}

void set_shard(Settings& settings, const char* value) {
  constexpr const char* expected = "I/N with I from 1 to N, as in 2/8";
  std::string_view fields = value;
  const int64_t shard = integer(take_until(fields, '/'), 1, INT_MAX, expected);
  settings.shard_count = size_t(integer(fields, shard, INT_MAX, expected));
  settings.shard = size_t(shard - 1);
}

void set_layout(Settings& settings, const char* value) {
  constexpr std::pair<std::string_view, recto_layout> layouts[] = {
      {"auto", RECTO_LAYOUT_AUTO},     {"column", RECTO_LAYOUT_COLUMN},
      {"block", RECTO_LAYOUT_BLOCK},   {"vertical", RECTO_LAYOUT_VERTICAL_BLOCK},
      {"line", RECTO_LAYOUT_LINE},     {"word", RECTO_LAYOUT_LINE},
      {"sparse", RECTO_LAYOUT_SPARSE}, {"raw-line", RECTO_LAYOUT_RAW_LINE}};
  for (const auto& [name, layout] : layouts) {
    if (name != value) continue;
    settings.read.layout(layout);
    return;
  }
  throw Expected{"auto, column, block, vertical, line, word, sparse or raw-line"};
}

void set_effort(Settings& settings, const char* value) {
  const std::optional<recto_effort> effort = parse_effort(value);
  if (!effort) throw Expected{"fast, normal or best"};
  settings.read.effort(*effort);
}

void set_detail(Settings& settings, const char* value) {
  constexpr std::pair<std::string_view, recto_level> levels[] = {
      {"line", RECTO_LEVEL_LINE}, {"word", RECTO_LEVEL_WORD}, {"character", RECTO_LEVEL_CHARACTER}};
  for (const auto& [name, level] : levels) {
    if (name != value) continue;
    settings.writer.detail(level);
    return;
  }
  throw Expected{"line, word or character"};
}

void set_device(Settings& settings, const char* value) {
  if (recto_engine_options_set_device(settings.engine.get(), value) != RECTO_OK) {
    throw Expected{"cpu, auto, opencl or opencl:N"};
  }
}

void add_formats(Settings& settings, const char* value) {
  std::string_view list = value;
  do {
    const std::string format(take_until(list, ','));
    find_format(format);  // Throws if there is none.
    if (std::ranges::count(settings.formats, format) == 0) settings.formats.push_back(format);
  } while (!list.empty());
}

template <Action action>
void choose(Settings& settings, const char* /*value*/) {
  settings.action = action;
}

constexpr Option<Settings> options[] = {
    {'l', "lang", "LANG[+LANG]",
     "languages of the text, the main one first, as in deu+fra or de; tesseract/LANG for the "
     "distribution's model; or the path of a .traineddata file (default: auto, which finds those "
     "of each page)",
     [](Settings& s, const char* v) {
       s.engine.languages(not_empty(v));
       for (const std::string_view model : split(v, "+")) s.other_inputs.emplace_back(model);
     },
     "Reading"},
    {0, "tessdata-dir", "DIR", "look here first for models",
     [](Settings& s, const char* v) {
       // Otherwise the system's models would silently stand in for those that were meant.
       s.engine.model_folder(existing_folder(v));
     }},
    {0, "layout", "KIND",
     "what the page holds: auto (the default), one column, one block of lines, one vertical block, "
     "one line (or word, which is the same), sparse text, or a raw-line that is only scaled; auto, "
     "column and sparse find the orientation of a turned page",
     set_layout},
    {0, "effort", "LEVEL",
     "fast reads each line once, normal (the default) rereads doubtful words, and best combines "
     "several readings",
     set_effort},
    {0, "pages", "LIST", "only these pages of each input, as in 1,4-6,9-; they keep their numbers",
     [](Settings& s, const char* v) { s.pages.add(v); }},
    {0, "region", "X,Y,W,H",
     "only this rectangle, in pixels of the stored image; several are read in the order given",
     set_region},
    {0, "force-ocr", nullptr, "read a PDF from its pixels, even where it has text",
     [](Settings& s, const char*) { s.read.force_ocr(); }},
    {0, "password-file", "FILE", "open encrypted PDFs with the first line of FILE",
     [](Settings& s, const char* v) {
       const std::vector<std::string> lines = read_lines(s.other_inputs.emplace_back(v));
       s.password = lines.empty() ? "" : lines[0];
     }},
    {0, "whitelist", "CHARS", "read only these characters, and spaces",
     [](Settings& s, const char* v) { s.engine.characters(RECTO_WHITELIST, v); }},
    {0, "blacklist", "CHARS", "never read these characters",
     [](Settings& s, const char* v) { s.engine.characters(RECTO_BLACKLIST, v); }},
    {0, "user-words", "FILE", "words to expect, one a line",
     [](Settings& s, const char* v) {
       s.engine.load_hints(RECTO_USER_WORD, s.other_inputs.emplace_back(v));
     }},
    {0, "user-patterns", "FILE",
     R"(patterns to expect, one a line, as in \A\d\d-\d\*: \d is a digit, \c a letter, )"
     R"(\n either, \a a small letter, \A a capital, \p punctuation, and \* repeats)",
     [](Settings& s, const char* v) {
       s.engine.load_hints(RECTO_USER_PATTERN, s.other_inputs.emplace_back(v));
     }},

    {'o', "output", "FILE",
     "write one document, in the format of its extension; with several formats, each takes its own "
     "extension (default: -, standard output)",
     [](Settings& s, const char* v) { s.output = not_empty(v); }, "Output"},
    {'f', "format", "FORMAT",
     "txt (the default), pdf, hocr, tsv, json, md or another of --list-formats; may be repeated, "
     "or be a list with commas",
     add_formats},
    {'d', "output-dir", "DIR", "write a document for each input, keeping the tree",
     [](Settings& s, const char* v) { s.output_folder = not_empty(v); }},
    {0, "pictures", "DIR",
     "save each photograph, chart or drawing in DIR as a PNG, and link it in md, html and json",
     [](Settings& s, const char* v) { s.picture_folder = not_empty(v); }},
    {0, "detail", "LEVEL", "how deep json goes: line, word or character (the default)", set_detail},
    {0, "draw", "FILE",
     "also draw the blocks, their order, the lines and each word's confidence, as a PNG; with -d, "
     "use -f drawing",
     [](Settings& s, const char* v) { s.drawing = not_empty(v); }},
    {0, "force", nullptr,
     "replace an image or PDF that Recto did not write, or add text to a PDF in place",
     [](Settings& s, const char*) { s.force = true; }},
    {0, "pdfa", nullptr, "write PDF/A-2b, for archives",
     [](Settings& s, const char*) { s.writer.flag(RECTO_WRITE_PDFA); }},
    {0, "straighten", nullptr, "in a PDF, crop, flatten and evenly light each photographed page",
     [](Settings& s, const char*) { s.writer.flag(RECTO_WRITE_STRAIGHTEN); }},
    {0, "title", "TEXT", "the document's title",
     [](Settings& s, const char* v) { s.writer.title(v); }},
    {0, "dpi", "N", "size pages by this resolution, not the file's",
     [](Settings& s, const char* v) {
       s.writer.resolution(int32_t(integer(v, 1, 100'000, "pixels per inch, as in 300")));
     }},

    {0, "resume", nullptr, "skip documents that are complete and newer than their inputs",
     [](Settings& s, const char*) { s.resume = true; }, "Long runs"},
    {0, "files-from", "FILE",
     "read the inputs that FILE lists, one a line or ended by NULs; - is standard input",
     [](Settings& s, const char* v) { s.input_lists.push_back(not_empty(v)); }},
    {0, "shard", "I/N", "read only the Ith of every N inputs, counted from 1", set_shard},
    {'j', "threads", "N", "use N threads (default: one for each usable CPU)",
     [](Settings& s, const char* v) { s.engine.threads(thread_number(v)); }},
    {0, "device", "NAME",
     "cpu; auto (the default), which adds a GPU once a job is long enough to gain; opencl, the "
     "first GPU or else the first device; or opencl:N; the output is the same on each",
     set_device},

    {0, "timeout", "SECONDS", "give up on a page after this long",
     [](Settings& s, const char* v) {
       s.read.timeout(std::chrono::milliseconds(amount(v, 1000, "seconds, as in 2.5")));
     },
     "Limits"},
    {0, "max-megapixels", "N", "refuse larger pages (default: 300)",
     set_limit<RECTO_LIMIT_PAGE_PIXELS>},
    {0, "max-memory", "MIB",
     "refuse pages that are estimated to need more; each thread may work on one (default: 4096)",
     set_limit<RECTO_LIMIT_PAGE_MEMORY>},
    {0, "max-pages", "N", "refuse longer files (default: 100000)", set_limit<RECTO_LIMIT_PAGES>},
    {0, "max-line-length", "N",
     "refuse pages with a line of more columns, at the model's height (default: 1000000)",
     set_limit<RECTO_LIMIT_LINE_COLUMNS>},
    {0, "max-model-size", "MIB", "refuse larger models (default: 512)",
     set_limit<RECTO_LIMIT_MODEL_BYTES>},

    {'q', "quiet", nullptr, "print errors, but no warnings or progress",
     [](Settings& s, const char*) { s.quiet = true; }, "Information"},
    {0, "timings", nullptr, "print the time that each stage took, summed over threads",
     [](Settings& s, const char*) { s.timings = true; }},
    {0, "list-langs", nullptr, "list the installed languages", choose<Action::list_languages>},
    {0, "list-formats", nullptr, "list the output formats", choose<Action::list_formats>},
    {0, "list-isas", nullptr, "list the instruction sets that are usable here",
     choose<Action::list_isas>},
    {0, "list-devices", nullptr, "list the devices that --device may name",
     choose<Action::list_devices>},
    {0, "profile-devices", nullptr,
     "check and time each device against the CPU, and store the result for --device auto",
     choose<Action::profile_devices>},
    {'h', "help", nullptr, "print this help", choose<Action::help>},
    {'V', "version", nullptr, "print the version, the instruction set and any OpenCL devices",
     choose<Action::version>},
};

}  // namespace

Settings parse_settings(int argc, char** argv) {
  Settings settings;
  const std::vector<std::string> words(argv, argv + argc);  // Parsing changes their order.
  settings.inputs = parse_options("recto", options, settings, argc, argv);
  for (size_t i = 1; i + 1 < words.size(); ++i) {
    if ((words[i] == settings.output || words[i] == settings.drawing) &&
        have_same_extension(words[i], words[i + 1]) && file_id(words[i + 1])) {
      settings.possible_wildcards.push_back(words[i]);
    }
  }
  return settings;
}

std::string help_text() {
  const std::string usage =
      "Usage: recto [OPTION]... FILE...\n"
      "Read the text in images and PDFs. A FILE may be a folder, or - for standard input.\n"
      "\n"
      "  recto scan.png                        print the text\n"
      "  recto scans/ -o book.pdf              make one searchable PDF\n"
      "  recto scans/ -d out -f txt -f pdf     write both formats for each file\n";
  return usage + options_help(options) +
         "\nThe exit status is 0 if every page was read, 1 if not, 2 for a wrong command.\n";
}

}  // namespace recto::cli
