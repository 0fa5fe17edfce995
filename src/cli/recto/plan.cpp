#include "cli/recto/plan.hpp"

#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <map>

#include "cli/common/console.hpp"
#include "cli/common/text.hpp"
#include "cli/input/input.hpp"
#include "cli/input/sources.hpp"
#include "cli/recto/output_tree.hpp"

namespace recto::cli {
namespace {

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
  if (!std::filesystem::path(settings.output).has_extension()) return {"txt"};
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
    if ((extension == ".pdf" || extension == ".png") && isatty(STDOUT_FILENO) != 0) {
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

template <typename Item>
std::vector<Item> share_of(std::vector<Item> all, const Settings& settings) {
  std::vector<Item> share;
  for (size_t i = settings.shard; i < all.size(); i += settings.shard_count) {
    share.push_back(std::move(all[i]));
  }
  return share;
}

std::vector<Task> one_document(const Settings& settings, const std::vector<Source>& sources) {
  Task task{.inputs = {}, .targets = targets_of_one_document(settings)};
  if (!settings.drawing.empty()) {
    if (std::ranges::count(task.targets, settings.drawing, &Target::path) > 0) {
      throw UsageError("--draw needs a file of its own");
    }
    task.targets.push_back({"drawing", settings.drawing});
  }
  for (const Source& source : share_of(sources, settings)) task.inputs.push_back(source.path);
  if (task.inputs.empty()) return {};
  return {task};
}

std::vector<Task> a_document_each(const Settings& settings, const std::vector<Source>& sources) {
  if (!settings.output.empty()) throw UsageError("give either -o or --output-dir, not both");
  if (!settings.drawing.empty()) throw UsageError("with --output-dir, draw with -f drawing");
  const std::vector<std::string> names = chosen_formats(settings);
  const OutputTree tree{settings.output_folder, extensions_of(names), settings.resume};
  std::vector<Task> tasks;
  for (const Placement& place : share_of(place_outputs(sources, tree), settings)) {
    tasks.push_back({{place.input}, targets_at(place.base, names, tree.extensions)});
  }
  return tasks;
}

void protect_inputs(const Settings& settings, const std::vector<Source>& sources,
                    const std::vector<Task>& tasks) {
  std::map<FileId, std::string> existing;
  for (const Task& task : tasks) {
    for (const Target& target : task.targets) {
      const auto id = target.path == "-" ? file_id(STDOUT_FILENO) : file_id(target.path);
      if (id) existing.emplace(*id, target.path);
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
  std::ranges::for_each(settings.hint_files, protect);
}

// An input that is named as its own output is no sign of earlier work.
bool is_done(const Task& task) {
  return std::ranges::all_of(task.targets, [&](const Target& target) {
    const auto is_target = [id = file_id(target.path)](const std::string& input) {
      return file_id(input) == id;
    };
    return is_finished(target.path) && std::ranges::none_of(task.inputs, is_target);
  });
}

}  // namespace

Plan make_plan(const Settings& settings) {
  if (settings.inputs.empty() && settings.input_lists.empty()) {
    throw UsageError("name an image to read, as in 'recto scan.png'; see recto --help");
  }
  Sources sources = find_sources(settings.inputs, settings.input_lists, settings.output_folder);
  Plan plan;
  plan.problems = std::move(sources.problems);
  if (sources.files.empty() && plan.problems.empty() && !settings.inputs.empty()) {
    plan.problems.push_back(settings.inputs[0] + ": the folder holds no image; check the path");
  }
  plan.tasks = settings.output_folder.empty() ? one_document(settings, sources.files)
                                              : a_document_each(settings, sources.files);
  if (settings.resume) {
    std::erase_if(plan.tasks, [&](const Task& task) {
      const bool done = is_done(task);
      if (done) plan.already_done += task.inputs.size();
      return done;
    });
  }
  protect_inputs(settings, sources.files, plan.tasks);
  return plan;
}

}  // namespace recto::cli
