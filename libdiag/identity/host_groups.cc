#include "identity/host_groups.h"

#include <map>
#include <tuple>

#include "core/strings.h"
#include "identity/labels.h"

namespace diag::identity {
namespace {

bool says_nothing(const OriginHints& hints) {
  return hints.jvm_fingerprint.empty() && hints.addresses.empty() && hints.aliases.empty();
}

bool cannot_be_one(const OriginHints& a, const OriginHints& b) {
  const bool two_jvms = !a.jvm_fingerprint.empty() && !b.jvm_fingerprint.empty() &&
                        a.jvm_fingerprint != b.jvm_fingerprint;
  return two_jvms || at_odds(a.addresses, b.addresses) || at_odds(a.aliases, b.aliases);
}

// Of the files that say the same of their JVM and host, two with different labels: enough to
// contradict whatever any of them does. Those that say nothing contradict nothing.
std::vector<const File*> witnesses_among(const std::vector<const File*>& files) {
  using Said =
      std::tuple<const std::string&, const std::set<std::string>&, const std::set<std::string>&>;
  std::map<Said, Labels> labels;
  std::vector<const File*> witnesses;
  for (const File* file : files) {
    const OriginHints& hints = *file->hints;
    if (says_nothing(hints)) continue;
    Labels& alike = labels[Said(hints.jvm_fingerprint, hints.addresses, hints.aliases)];
    if (alike.size() < 2 && alike.insert(file->hint.label).second) witnesses.push_back(file);
  }
  return witnesses;
}

// All of `of_hosts`, and each label of `of_others` that neither contains one of those nor is part
// of one.
Labels distinct_labels(const Labels& of_hosts, const Labels& of_others) {
  Labels labels = of_hosts;
  std::set<std::string_view> parts_of_hosts;
  for (const std::string& label : of_hosts) {
    for (const std::string_view part : labels_in(label)) parts_of_hosts.insert(part);
  }
  const auto is_taken = [&](std::string_view part) { return labels.contains(part); };
  for (const std::string& label : of_others) {
    if (!parts_of_hosts.contains(label) && std::ranges::none_of(labels_in(label), is_taken)) {
      labels.insert(label);
    }
  }
  return labels;
}

// The labels in one folder's file names that stand for hosts.
Labels host_labels(const std::vector<const File*>& files) {
  const FilesByLabel by_label(files);
  Labels of_hosts;
  Labels of_others;
  Labels refused;
  bool unlabelled_host = false;
  const std::vector<const File*> witnesses = witnesses_among(files);
  const auto speaks_of_another = [&](const File& file) {
    return !says_nothing(*file.hints) && std::ranges::any_of(witnesses, [&](const File* other) {
      return other->hint.label != file.hint.label && cannot_be_one(*file.hints, *other->hints);
    });
  };
  for (const File* file : files) {
    const std::string& label = file->hint.label;
    const bool known = of_hosts.contains(label) || of_others.contains(label);
    if (!known && !label.empty() && !refused.contains(label) && !by_label.span_kinds(label)) {
      refused.insert(label);
    }
    if (known || (!label.empty() && (!refused.contains(label) || speaks_of_another(*file)))) {
      (file->hints->describes_host ? of_hosts : of_others).insert(label);
    }
  }
  for (const File* file : files) {
    if (file->hints->describes_host && longest_carried(*file, of_hosts).empty()) {
      unlabelled_host = true;
    }
  }
  // If a file about the whole host, such as "ss.txt", has no label, the other files' labels name
  // its processes and not hosts.
  if (unlabelled_host && of_hosts.size() < 2) return {};
  Labels labels = distinct_labels(of_hosts, of_others);
  if (of_hosts.empty() && labels.size() < 2) labels.clear();
  return labels;
}

// How many files' labels carry each label.
using Carriers = std::map<std::string_view, int>;

Carriers carriers_among(const std::vector<const File*>& files) {
  Carriers carriers;
  for (const File* file : files) {
    const std::vector<std::string_view> labels = labels_in(file->hint.label);
    for (const std::string_view label : std::set(labels.begin(), labels.end())) ++carriers[label];
  }
  return carriers;
}

// The label for a file whose name has none of its folder's host labels. If the folder holds one
// host, the file is that host's, unless other files' names begin like this one's.
std::string stray_label(const File& file, const Carriers& carriers, const Labels& labels) {
  const std::string& label = file.hint.label;
  std::string front = is_address(label)
                          ? label
                          : label.substr(0, std::min(label.find_first_of("_."), label.find("--")));
  const auto alike = carriers.find(front);
  const bool is_shared = alike != carriers.end() && alike->second > 1;
  return labels.size() > 1 || is_shared ? front : *labels.begin();
}

void drop_numbers_in_folder(const std::vector<File*>& files) {
  std::map<std::string, std::vector<File*>> by_stem;
  for (File* file : files) {
    const std::string& label = file->hint.label;
    const std::size_t dash = label.rfind('-');
    if (dash != std::string::npos && is_number(std::string_view(label).substr(dash + 1))) {
      by_stem[label.substr(0, dash)].push_back(file);
    }
  }
  if (by_stem.empty()) return;
  const FilesByLabel by_label({files.begin(), files.end()});
  std::erase_if(by_stem, [&](const auto& entry) {
    const std::vector<File*>& numbered = entry.second;
    const std::vector<const File*> witnesses = witnesses_among({numbered.begin(), numbered.end()});
    const auto is_snapshot_of_one = [&](const File* file) {
      const auto differs = [&](const File* other) {
        return cannot_be_one(*file->hints, *other->hints);
      };
      return (file->hints->describes_host || !file->hints->jvm_fingerprint.empty()) &&
             std::ranges::none_of(witnesses, differs);
    };
    Labels labels;
    for (const File* file : numbered) labels.insert(file->hint.label);
    const auto bears_number = [&](const File* file) {
      return !longest_carried(*file, labels).empty();
    };
    return std::ranges::all_of(by_label.of(entry.first), bears_number) ||
           !std::ranges::all_of(numbered, is_snapshot_of_one);
  });
  for (const auto& [stem, numbered] : by_stem) {
    for (File* file : numbered) file->hint.label = stem;
  }
}

}  // namespace

void drop_snapshot_numbers(const std::vector<File*>& files) {
  std::map<Folders, std::vector<File*>> by_folder;
  for (File* file : files) by_folder[file->hint.folders].push_back(file);
  for (const auto& folder : by_folder) drop_numbers_in_folder(folder.second);
}

const std::string* host_told(const File& file, const Overrides& overrides) {
  for (const auto& told : overrides.hosts) {
    const auto matches = [&](const std::string& path) {
      return matches_glob(told.first, path) || matches_glob("*[/!]" + told.first, path);
    };
    if (matches(file.path) || (file.origin && matches(file.origin->facts_file)))
      return &told.second;
  }
  return nullptr;
}

std::list<HostGroup> propose_groups(const std::vector<const File*>& files,
                                    const Overrides& overrides) {
  std::map<std::pair<Folders, std::string>, HostGroup> groups;
  std::map<Folders, std::vector<const File*>> by_folder;
  for (const File* file : files) {
    if (const std::string* told = host_told(*file, overrides)) {
      HostGroup& group = groups[{{"="}, *told}];
      group.named_by_user = true;
      group.add(*file);
    } else {
      by_folder[file->hint.folders].push_back(file);
    }
  }
  for (const auto& [folders, members] : by_folder) {
    const Labels labels = host_labels(members);
    const Carriers carriers = labels.size() == 1 ? carriers_among(members) : Carriers();
    for (const File* file : members) {
      std::string label = longest_carried(*file, labels);
      if (label.empty() && !labels.empty()) label = stray_label(*file, carriers, labels);
      groups[{folders, label}].add(*file);
    }
  }
  std::list<HostGroup> proposed;
  for (auto& [key, group] : groups) {
    group.folders = group.files.front()->hint.folders;
    group.label = key.second;
    proposed.push_back(std::move(group));
  }
  return proposed;
}

}  // namespace diag::identity
