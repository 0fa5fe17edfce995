#include "cli/recto/plan.hpp"

#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "cli/common/pictures.hpp"
#include "cli/common/program.hpp"
#include "cli/common/text.hpp"
#include "cli/input/sources.hpp"
#include "cli/recto/output_tree.hpp"

namespace recto::cli {
namespace {

namespace fs = std::filesystem;

// The longest extension wins, as ".page.xml" does over ".xml".
std::optional<Format> format_by_extension(const std::string& path) {
  std::optional<Format> best;
  for (const Format& format : formats()) {
    if (!lower_case(path).ends_with(format.extension)) continue;
    if (!best || format.extension.size() > best->extension.size()) best = format;
  }
  return best;
}

std::vector<std::string> chosen_formats(const Settings& settings) {
  if (!settings.formats.empty()) return settings.formats;
  if (const std::optional<Format> format = format_by_extension(settings.output)) {
    return {std::string(format->name)};
  }
  if (!fs::path(settings.output).has_extension()) return {"txt"};
  throw UsageError(settings.output + ": no format has this extension; choose one with -f");
}

std::vector<std::string> extensions_of(const std::vector<std::string>& names) {
  std::vector<std::string> extensions;
  for (const std::string& name : names) {
    const std::string extension = extension_of(name);
    if (const auto same = std::ranges::find(extensions, extension); same != extensions.end()) {
      throw UsageError("the formats " + names[size_t(same - extensions.begin())] + " and " + name +
                       " both write a " + extension + " file; ask for them in separate runs");
    }
    extensions.push_back(extension);
  }
  return extensions;
}

std::vector<Target> targets_at(const std::string& base, const std::vector<std::string>& names,
                               const std::vector<std::string>& extensions) {
  std::vector<Target> targets;
  for (size_t i = 0; i < names.size(); ++i) targets.push_back({names[i], base + extensions[i]});
  return targets;
}

std::vector<Target> targets_of_one_document(const Settings& settings) {
  const std::vector<std::string> names = chosen_formats(settings);
  if (settings.output.empty() || settings.output == "-") {
    if (names.size() > 1) throw UsageError("several formats need files; add -o or --output-dir");
    if (settings.resume) throw UsageError("--resume needs files; add -o or --output-dir");
    const std::string extension = extension_of(names[0]);
    if ((extension == ".pdf" || extension == ".png" || extension == ".xlsx") &&
        isatty(STDOUT_FILENO) != 0) {
      throw UsageError("a terminal cannot show this format; add -o FILE" + extension);
    }
    return {{names[0], "-"}};
  }
  if (is_folder(settings.output) || settings.output.ends_with('/')) {
    throw UsageError(settings.output + ": -o names a file; for a folder use --output-dir");
  }
  if (names.size() == 1) return {{names[0], settings.output}};
  std::string base = settings.output;
  if (const std::optional<Format> format = format_by_extension(base)) {
    base.resize(base.size() - format->extension.size());
  }
  return targets_at(base, names, extensions_of(names));
}

// A PDF that gains its text in place loses nothing.
bool is_pdf_in_place(const Task& task, const Target& target) {
  return target.format == "pdf" && task.inputs.size() == 1 && file_id(target.path) &&
         file_id(task.inputs[0]) == file_id(target.path) &&
         head_of(target.path).starts_with("%PDF-");
}

// `recto -o *.pdf` hands the first input to -o. So such a file is kept even if Recto wrote it,
// unless it was made from the same input as now.
void check_for_wildcard(const Settings& settings, const std::string& own_signature) {
  for (const std::string& path : settings.possible_wildcards) {
    if (settings.force || !file_id(path) || is_signed(path, own_signature) || !is_picture(path)) {
      continue;
    }
    throw UsageError(path + ": this looks like one of the inputs, and would be replaced; " +
                     "name another output, or add --force");
  }
}

std::vector<Task> one_document(const Settings& settings, std::vector<Source>& sources) {
  Task task{.inputs = {}, .targets = targets_of_one_document(settings)};
  if (!settings.drawing.empty()) {
    if (std::ranges::count(task.targets, settings.drawing, &Target::path) > 0) {
      throw UsageError("--draw needs a file of its own");
    }
    task.targets.push_back({"drawing", settings.drawing});
  }
  const std::string first = settings.inputs.empty() ? "-" : settings.inputs[0];
  const auto resembles_input = [&](const Target& target) {
    return target.path != "-" && (is_folder(first) || have_same_extension(target.path, first));
  };
  if (std::ranges::any_of(task.targets, resembles_input)) task.signature = signature_from(first);
  check_for_wildcard(settings, signature_from(first));
  // An output that lies in an input folder is found there by the next run of the same command.
  for (const Target& target : task.targets) {
    const std::optional<FileId> id = file_id(target.path);
    if (!id || !is_signed(target.path, signature_from(first))) continue;
    std::erase_if(sources, [&](const Source& source) {
      return source.origin == Source::Origin::folder && file_id(source.path) == id;
    });
  }
  for (size_t i = settings.shard; i < sources.size(); i += settings.shard_count) {
    const std::string& path = task.inputs.emplace_back(sources[i].path);
    if (!settings.resume || !file_id(path)) continue;
    task.note += std::to_string(fs::file_size(path)) + ' ' + path + '\n';
  }
  if (task.inputs.empty()) return {};
  // The user's only copy gets no signature, so that no later run replaces it unasked.
  if (is_pdf_in_place(task, task.targets[0])) task.signature.clear();
  return {task};
}

std::vector<Task> document_per_input(const Settings& settings, std::vector<Source>& sources) {
  if (!settings.output.empty()) throw UsageError("give either -o or --output-dir, not both");
  if (!settings.drawing.empty()) throw UsageError("with --output-dir, draw with -f drawing");
  const std::vector<std::string> names = chosen_formats(settings);
  const auto is_single_page = [](const std::string& name) { return find_format(name).single_page; };
  const OutputTree tree{settings.output_folder, extensions_of(names),
                        std::ranges::any_of(names, is_single_page)};
  std::vector<Task> tasks;
  const std::vector<std::string> bases = place_outputs(sources, tree);
  for (size_t i = settings.shard; i < sources.size(); i += settings.shard_count) {
    const std::string& input = sources[i].path;
    tasks.push_back({{input}, targets_at(bases[i], names, tree.extensions), signature_from(input)});
  }
  return tasks;
}

void protect_inputs(const Settings& settings, const std::vector<Source>& sources,
                    const std::vector<Task>& tasks) {
  std::set<FileId> existing;
  for (const Task& task : tasks) {
    for (const Target& target : task.targets) {
      const auto id = target.path == "-" ? file_id(STDOUT_FILENO) : file_id(target.path);
      if (!id) continue;
      if (!is_pdf_in_place(task, target)) {
        existing.insert(*id);
      } else if (!settings.force) {
        throw UsageError(target.path + ": this input would be overwritten; " +
                         "choose another output, or add --force to add the text in place");
      }
    }
  }
  if (existing.empty()) return;
  const auto protect = [&](const std::string& path) {
    const auto id = path == "-" ? file_id(STDIN_FILENO) : file_id(path);
    if (!id || !existing.contains(*id)) return;
    throw UsageError(input_name(path) + ": this input would be overwritten; choose another output");
  };
  std::ranges::for_each(sources, protect, &Source::path);
  std::ranges::for_each(settings.input_lists, protect);
  std::ranges::for_each(settings.other_inputs, protect);
}

bool is_done(const Task& task, const PageList& pages) {
  return std::ranges::all_of(task.targets, [&](const Target& target) {
    const std::optional<fs::file_time_type> written = time_written(target);
    const auto is_older = [&](const std::string& input) {
      return input != "-" && file_id(input) && fs::last_write_time(input) < written;
    };
    const std::string note = note_on(target.path);
    return (note == task.note || note == task.note + pages.text()) &&
           std::ranges::all_of(task.inputs, is_older);
  });
}

}  // namespace

Plan make_plan(const Settings& settings) {
  if (settings.inputs.empty() && settings.input_lists.empty()) {
    throw UsageError("name an image to read, as in 'recto scan.png'; see recto --help");
  }
  Sources sources = find_sources(settings.inputs, settings.input_lists,
                                 {settings.output_folder, settings.picture_folder});
  Plan plan;
  plan.problems = std::move(sources.problems);
  if (sources.files.empty() && plan.problems.empty() && !settings.inputs.empty()) {
    plan.problems.push_back(settings.inputs[0] + ": the folder holds no image; check the path");
  }
  plan.tasks = settings.output_folder.empty() ? one_document(settings, sources.files)
                                              : document_per_input(settings, sources.files);
  if (settings.resume) {
    std::erase_if(plan.tasks, [&](const Task& task) {
      const bool done = is_done(task, settings.pages);
      if (done) plan.already_done += task.inputs.size();
      return done;
    });
  }
  protect_inputs(settings, sources.files, plan.tasks);
  return plan;
}

}  // namespace recto::cli
