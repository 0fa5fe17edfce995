#include "cli/recto/settings.hpp"

#include <getopt.h>

#include <algorithm>
#include <array>
#include <climits>
#include <cstdlib>

#include "cli/common/console.hpp"

namespace recto::cli {
namespace {

// Says what an option takes. The option's name and value are added where it is caught.
struct Expected {
  const char* what;
};

int64_t integer(std::string_view text, int64_t least, int64_t most, const char* expected) {
  const std::optional<int64_t> value = parse_integer(text, least, most);
  if (!value) throw Expected{expected};
  return *value;
}

int64_t thousandths(const char* text, const char* expected) {
  char* end = nullptr;
  const double value = std::strtod(text, &end);
  if (*end != '\0' || !(value >= 0.001 && value < 1e9)) throw Expected{expected};
  return int64_t(value * 1000);
}

std::string not_empty(const char* text) {
  if (*text == '\0') throw Expected{"a name"};
  return text;
}

void add_pages(Settings& settings, const char* value) {
  constexpr const char* expected = "pages counted from 1, as in 2-5 or 1,4,7-";
  std::string_view list = value;
  do {
    std::string_view range = take_field(list, ',');
    const bool single = range.find('-') == std::string_view::npos;
    const std::string_view first = take_field(range, '-');
    PageRange& pages = settings.pages.emplace_back();
    if (single || !first.empty()) pages.first = size_t(integer(first, 1, INT_MAX, expected));
    if (single) pages.last = pages.first;
    if (!range.empty()) pages.last = size_t(integer(range, int(pages.first), INT_MAX, expected));
  } while (!list.empty());
}

void set_region(Settings& settings, const char* value) {
  constexpr const char* expected = "LEFT,TOP,WIDTH,HEIGHT in pixels, as in 0,100,800,600";
  constexpr int most = INT_MAX / 2;
  std::string_view fields = value;
  const auto left = int32_t(integer(take_field(fields, ','), 0, most, expected));
  const auto top = int32_t(integer(take_field(fields, ','), 0, most, expected));
  const auto width = int32_t(integer(take_field(fields, ','), 1, most, expected));
  const auto height = int32_t(integer(fields, 1, most, expected));
  settings.read.add_region(Box{left, top, left + width, top + height});
}

void set_shard(Settings& settings, const char* value) {
  constexpr const char* expected = "I/N with I from 1 to N, as in 2/8";
  std::string_view fields = value;
  const int64_t shard = integer(take_field(fields, '/'), 1, INT_MAX, expected);
  settings.shard_count = size_t(integer(fields, shard, INT_MAX, expected));
  settings.shard = size_t(shard - 1);
}

void set_layout(Settings& settings, const char* value) {
  constexpr std::pair<std::string_view, recto_layout> layouts[] = {
      {"auto", RECTO_LAYOUT_AUTO},     {"column", RECTO_LAYOUT_COLUMN},
      {"block", RECTO_LAYOUT_BLOCK},   {"vertical", RECTO_LAYOUT_VERTICAL_BLOCK},
      {"line", RECTO_LAYOUT_LINE},     {"word", RECTO_LAYOUT_WORD},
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

void set_device(Settings& settings, const char* value) {
  if (recto_engine_options_set_device(settings.engine.get(), value) != RECTO_OK) {
    throw Expected{"cpu, auto, opencl or opencl:N"};
  }
}

void add_formats(Settings& settings, const char* value) {
  std::string_view list = value;
  do {
    const std::string format(take_field(list, ','));
    extension_of(format);
    if (std::ranges::count(settings.formats, format) == 0) settings.formats.push_back(format);
  } while (!list.empty());
}

struct Option {
  char letter;  // Or 0.
  const char* name;
  const char* value;  // Null if it takes none.
  const char* help;
  void (*apply)(Settings& s, const char* v);
  const char* heading = nullptr;  // Of the group that it starts.
};

constexpr Option options[] = {
    {'l', "lang", "LANG[+LANG]", "languages of the text (default: eng)",
     [](Settings& s, const char* v) { s.engine.languages(not_empty(v)); }, "Reading"},
    {0, "tessdata-dir", "DIR", "look here first for models",
     [](Settings& s, const char* v) {
       // Otherwise the system's models would silently stand in for those that were meant.
       if (!is_folder(v)) throw Expected{"a folder that exists"};
       s.engine.model_folder(v);
     }},
    {0, "layout", "KIND", "auto, column, block, vertical, line, word, sparse\nor raw-line",
     set_layout},
    {0, "effort", "LEVEL", "fast, normal (default) or best", set_effort},
    {0, "pages", "LIST", "only these pages of each input, as in 1,4-6,9-", add_pages},
    {0, "region", "X,Y,W,H", "only this rectangle, in pixels; may be repeated", set_region},
    {0, "whitelist", "CHARS", "read only these characters",
     [](Settings& s, const char* v) { s.engine.characters(RECTO_WHITELIST, v); }},
    {0, "blacklist", "CHARS", "never read these characters",
     [](Settings& s, const char* v) { s.engine.characters(RECTO_BLACKLIST, v); }},
    {0, "user-words", "FILE", "words to expect, one a line",
     [](Settings& s, const char* v) {
       s.engine.load_hints(RECTO_USER_WORD, s.hint_files.emplace_back(v));
     }},
    {0, "user-patterns", "FILE", R"(patterns to expect, one a line, as in \A\d\d-\d\*)",
     [](Settings& s, const char* v) {
       s.engine.load_hints(RECTO_USER_PATTERN, s.hint_files.emplace_back(v));
     }},

    {'o', "output", "FILE", "write one document, in the format of its extension",
     [](Settings& s, const char* v) { s.output = not_empty(v); }, "Output"},
    {'f', "format", "FORMAT",
     "txt, pdf, hocr, tsv, json, md or another of\n--list-formats; may be repeated", add_formats},
    {'d', "output-dir", "DIR", "write a document for each input, keeping the tree",
     [](Settings& s, const char* v) { s.output_folder = not_empty(v); }},
    {0, "draw", "FILE", "also draw what was found, as a PNG",
     [](Settings& s, const char* v) { s.drawing = not_empty(v); }},
    {0, "title", "TEXT", "the document's title",
     [](Settings& s, const char* v) { s.writer.title(v); }},
    {0, "dpi", "N", "size pages by this resolution, not the file's",
     [](Settings& s, const char* v) {
       s.writer.resolution(int32_t(integer(v, 1, 100'000, "pixels per inch, as in 300")));
     }},

    {0, "resume", nullptr, "skip documents that are already written",
     [](Settings& s, const char*) { s.resume = true; }, "Long runs"},
    {0, "files-from", "FILE", "read the inputs that FILE lists; - is standard input",
     [](Settings& s, const char* v) { s.input_lists.push_back(not_empty(v)); }},
    {0, "shard", "I/N", "read only the Ith of every N inputs", set_shard},
    {'j', "threads", "N", "use N threads (default: one for each usable CPU)",
     [](Settings& s, const char* v) {
       s.engine.threads(int(integer(v, 0, INT_MAX, "a number of threads")));
     }},
    {0, "device", "NAME", "cpu, auto (default), opencl or opencl:N", set_device},
    {0, "timeout", "SECONDS", "give up on a page after this long",
     [](Settings& s, const char* v) {
       s.read.timeout(std::chrono::milliseconds(thousandths(v, "seconds, as in 2.5")));
     }},
    {0, "max-megapixels", "N", "refuse larger pages (default: 300)",
     [](Settings& s, const char* v) {
       s.engine.limit(RECTO_LIMIT_PAGE_PIXELS, 1000 * thousandths(v, "a number, as in 500"));
     }},

    {'q', "quiet", nullptr, "print errors, but no warnings or progress",
     [](Settings& s, const char*) { s.quiet = true; }, "Information"},
    {0, "timings", nullptr, "print the time that each stage took",
     [](Settings& s, const char*) { s.timings = true; }},
    {0, "list-langs", nullptr, "list the installed languages",
     [](Settings& s, const char*) { s.action = Action::list_languages; }},
    {0, "list-formats", nullptr, "list the output formats",
     [](Settings& s, const char*) { s.action = Action::list_formats; }},
    {0, "list-isas", nullptr, "list the instruction sets that are usable here",
     [](Settings& s, const char*) { s.action = Action::list_isas; }},
    {0, "list-devices", nullptr, "list the devices that --device may name",
     [](Settings& s, const char*) { s.action = Action::list_devices; }},
    {0, "profile-devices", nullptr, "check and time each device, for --device auto",
     [](Settings& s, const char*) { s.action = Action::profile_devices; }},
    {'h', "help", nullptr, "print this help",
     [](Settings& s, const char*) { s.action = Action::help; }},
    {'V', "version", nullptr, "print the version",
     [](Settings& s, const char*) { s.action = Action::version; }},
};

// What getopt_long() returns for an option.
int code_of(const Option& option) {
  return option.letter != 0 ? option.letter : UCHAR_MAX + 1 + int(&option - options);
}

const Option* find_option(int code) {
  const auto* const found = std::ranges::find(options, code, code_of);
  return found != std::end(options) ? found : nullptr;
}

[[noreturn]] void refuse(int code, const char* word) {
  const Option* const option = find_option(optopt);
  if (option == nullptr) {
    const std::string name = optopt != 0 ? std::string{'-', char(optopt)} : word;
    throw UsageError("there is no option " + in_quotes(name) + "; see recto --help");
  }
  throw UsageError("--" + std::string(option->name) +
                   (code == ':' ? std::string(" needs ") + option->value : " takes no value"));
}

}  // namespace

bool Settings::wants_page(size_t index) const {
  return pages.empty() || std::ranges::any_of(pages, [&](const PageRange& range) {
           return index + 1 >= range.first && index + 1 <= range.last;
         });
}

Settings parse_settings(int argc, char** argv) {
  std::string letters = ":";
  std::vector<option> names;
  for (const Option& o : options) {
    names.push_back({o.name, o.value ? required_argument : no_argument, nullptr, code_of(o)});
    if (o.letter != 0) letters += o.letter + std::string(o.value ? ":" : "");
  }
  names.emplace_back();

  Settings settings;
  for (int code = 0;
       (code = getopt_long(argc, argv, letters.c_str(), names.data(), nullptr)) > 0;) {
    const Option* const option = find_option(code);
    if (option == nullptr) refuse(code, argv[optind - 1]);
    try {
      option->apply(settings, optarg);
    } catch (const Expected& expected) {
      throw UsageError("--" + std::string(option->name) + " takes " + expected.what + ", not " +
                       in_quotes(optarg));
    }
  }
  settings.inputs.assign(argv + optind, argv + argc);
  return settings;
}

std::string help_text() {
  constexpr size_t column = 28;
  std::string text =
      "Usage: recto [OPTION]... FILE...\n"
      "Read the text in images. A FILE may be a folder, or - for standard input.\n"
      "\n"
      "  recto scan.png                        print the text\n"
      "  recto scans/ -o book.pdf              make one searchable PDF\n"
      "  recto scans/ -d out -f txt -f pdf     write both formats for each file\n";
  for (const Option& option : options) {
    if (option.heading != nullptr) text += '\n' + std::string(option.heading) + ":\n";
    std::string line = option.letter != 0 ? std::string("  -") + option.letter + ", " : "      ";
    line += std::string("--") + option.name + (option.value ? '=' + std::string(option.value) : "");
    for (std::string_view help = option.help; !help.empty(); line.clear()) {
      line.resize(std::max(column, line.size() + 1), ' ');
      text += line + std::string(take_field(help, '\n')) + '\n';
    }
  }
  return text + "\nThe exit status is 0 if every page was read, 1 if not, 2 for a wrong command.\n";
}

}  // namespace recto::cli
