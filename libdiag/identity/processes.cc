#include "identity/processes.h"

#include <fmt/core.h>

#include "core/strings.h"
#include "identity/cluster_objects.h"
#include "identity/labels.h"

namespace diag::identity {
namespace {

// The processes that have each pid, family or thread name.
template <class Key>
using Bearers = std::map<Key, std::set<std::size_t>>;

template <class Key>
std::optional<std::size_t> sole_bearer(const Bearers<Key>& bearers, const Key& key) {
  const auto found = bearers.find(key);
  if (found == bearers.end() || found->second.size() != 1) return std::nullopt;
  return *found->second.begin();
}

// The numbers in a file's name that may be a pid.
std::set<Pid> pids_in(std::string_view name) {
  std::set<Pid> pids;
  for (const std::string_view word : words_of(name)) {
    if (is_number(word) && word.size() >= 3 && word.size() <= 9 && word.front() != '0')
      pids.insert(std::stoi(std::string(word)));
  }
  return pids;
}

class ProcessSorter {
 public:
  explicit ProcessSorter(const std::vector<const File*>& files)
      : files_(files), runs_(container_runs(files)) {
    for (const auto& [file, run] : runs_) containers_.insert(run);
    for (const File* file : files) {
      jvms_.insert(file->hints->jvms.begin(), file->hints->jvms.end());
      if (file->hints->pid) stated_pids_.insert(*file->hints->pid);
      if (!file->hint.container.empty()) containers_.insert(file->hint.container);
      if (!file->hints->describes_host) own_files_.push_back(file);
      shallowest_ = std::min(shallowest_, file->hint.folders.size());
    }
    const FilesByLabel by_label(own_files_);
    Labels tried = {""};
    for (const File* file : own_files_) {
      const std::string& label = file->hint.label;
      if (tried.insert(label).second && by_label.span_kinds(label)) labels_.insert(label);
    }
  }

  Processes sort() {
    for (const File* file : files_) {
      if (!file->hints->jvm_fingerprint.empty()) add_dump(*file);
    }
    dumped_ = result_.all.size();
    if (dumped_ <= 1 && !families_compete() && containers_.empty()) {
      give_all_to_one();
    } else {
      for (std::size_t index = 0; index < dumped_; ++index) {
        by_family_[families_[index]].insert(index);
      }
      for (const File* file : own_files_) {
        const std::set<std::string>& names = file->hints->thread_names;
        family_threads_[family_of(*file)].insert(names.begin(), names.end());
      }
      for (const File* file : own_files_) {
        if (!result_.owner.contains(file)) share_out(*file);
      }
    }
    finish();
    return std::move(result_);
  }

 private:
  // The folder and the shared part of the name: what a JVM's files have in common.
  std::string family_of(const File& file) const {
    if (const auto run = runs_.find(&file); run != runs_.end()) return run->second;
    if (!file.hint.container.empty()) return file.hint.container;
    std::string label = longest_carried(file, labels_);
    if (!label.empty()) return label;
    if (!file.hint.subfolder.empty()) return file.hint.subfolder;
    return file.hint.folders.size() > shallowest_ ? file.hint.folders.back() : "";
  }

  // Two families that each hold the same two kinds, such as a log and a GC log, are two JVMs.
  bool families_compete() const {
    std::map<std::string, std::set<std::string>> kinds;
    for (const File* file : own_files_) {
      kinds[family_of(*file)].insert(file->kinds.begin(), file->kinds.end());
    }
    std::set<std::pair<std::string_view, std::string_view>> pairs;
    for (const auto& [family, own] : kinds) {
      for (auto kind = own.begin(); kind != own.end(); ++kind) {
        for (auto other = std::next(kind); other != own.end(); ++other) {
          if (!pairs.emplace(*kind, *other).second) return true;
        }
      }
    }
    return false;
  }

  std::optional<Pid> pid_of(const File& file) const {
    if (file.hints->pid) return file.hints->pid;
    const std::set<Pid> in_name = pids_in(file.hint.name);
    std::optional<Pid> nearest;
    for (const auto* pids : {&jvms_, &stated_pids_}) {
      for (const Pid pid : in_name) {
        if (pids->contains(pid)) return pid;
      }
      const auto after = pids->upper_bound(file.hints->first_thread_id.value_or(0));
      if (after != pids->begin() && pid_fits(*std::prev(after), *file.hints))
        nearest = std::max(nearest.value_or(0), *std::prev(after));
    }
    return nearest;
  }

  void add_pid(std::size_t index, Pid pid) {
    result_.all[index].pids.insert(pid);
    by_pid_[pid].insert(index);
  }

  std::size_t process_keyed(const std::string& key) {
    const auto [entry, fresh] = by_key_.try_emplace(key, result_.all.size());
    if (fresh) {
      result_.all.emplace_back();
      families_.emplace_back();
    }
    return entry->second;
  }

  void add_dump(const File& file) {
    const std::size_t index = process_keyed("dump " + file.hints->jvm_fingerprint);
    result_.owner[&file] = index;
    if (const auto pid = pid_of(file)) add_pid(index, *pid);
    families_[index] = family_of(file);
    result_.all[index].name = file.hint.label;
    for (const std::string& thread : file.hints->thread_names) by_thread_[thread].insert(index);
  }

  void give_all_to_one() {
    if (result_.all.empty()) process_keyed("only");
    for (const File* file : files_) result_.owner[file] = 0;
    std::set<Pid>& pids = result_.all.front().pids;
    if (jvms_.size() == 1) pids.insert(*jvms_.begin());
    if (pids.empty() && stated_pids_.size() == 1) pids = stated_pids_;
  }

  // The one dumped process that has most of these threads, if it has any.
  std::optional<std::size_t> process_with(const std::set<std::string>& threads) const {
    // A name that more processes than this have tells none of them apart.
    constexpr std::size_t kMostBearers = 64;
    if (by_thread_.empty()) return std::nullopt;
    std::map<std::size_t, std::size_t> shared;
    for (const std::string& thread : threads) {
      const auto bearers = by_thread_.find(thread);
      if (thread == "main" || bearers == by_thread_.end() || bearers->second.size() > kMostBearers)
        continue;
      for (const std::size_t index : bearers->second) ++shared[index];
    }
    std::optional<std::size_t> winner;
    std::size_t best = 0;
    for (const auto& [index, count] : shared) {
      if (count >= best) winner = count > best ? std::optional(index) : std::nullopt;
      best = std::max(best, count);
    }
    return winner;
  }

  void share_out(const File& file) {
    const auto pid = pid_of(file);
    const std::string family = family_of(file);
    // Containers, and the runs of one, may all have the same pid and the same threads.
    const bool by_family = runs_.contains(&file) || !file.hint.container.empty();
    auto owner = pid && !by_family ? sole_bearer(by_pid_, *pid) : std::nullopt;
    if (!owner && (!family.empty() || dumped_ <= 1)) owner = sole_bearer(by_family_, family);
    if (!owner && !by_family)
      owner = process_with(family.empty() ? file.hints->thread_names : family_threads_.at(family));
    // A family that two dumped JVMs share is one service before and after a restart.
    if (!owner && !family.empty() && !by_family_.contains(family)) {
      owner = process_keyed("family " + family);
      families_[*owner] = family;
      by_family_[family].insert(*owner);
    }
    if (!owner) return;
    result_.owner[&file] = *owner;
    if (pid && result_.all[*owner].pids.empty()) add_pid(*owner, *pid);
  }

  void finish() {
    for (const auto& [file, index] : result_.owner) {
      result_.all[index].start = latest(result_.all[index].start, file->hints->jvm_start);
    }
    for (std::size_t index = 0; index < result_.all.size(); ++index) {
      Process& process = result_.all[index];
      if (!families_[index].empty()) process.name = families_[index];
      if (!containers_.contains(process.name)) {
        if (process.name.empty() || result_.all.size() == 1) process.name = "jvm";
        if (!process.pids.empty()) process.name = fmt::format("pid {}", *process.pids.rbegin());
      }
      if (result_.by_name.contains(process.name)) process.name += fmt::format(" #{}", index + 1);
      result_.by_name.emplace(process.name, index);
      for (const Pid pid : process.pids) result_.by_pid.emplace(pid, index);
      result_.some_lack_pid = result_.some_lack_pid || process.pids.empty();
    }
  }

  const std::vector<const File*>& files_;
  std::map<const File*, std::string> runs_;
  std::vector<const File*> own_files_;  // those about one process rather than the whole host
  std::set<Pid> jvms_;
  std::set<Pid> stated_pids_;
  std::set<std::string> containers_;
  Labels labels_;
  std::size_t shallowest_ = SIZE_MAX;  // the fewest folders of any file
  std::map<std::string, std::set<std::string>> family_threads_;
  std::size_t dumped_ = 0;
  std::map<std::string, std::size_t> by_key_;
  std::vector<std::string> families_;  // by process
  Bearers<Pid> by_pid_;
  Bearers<std::string> by_family_;
  Bearers<std::string> by_thread_;
  Processes result_;
};

}  // namespace

Processes group_by_process(const std::vector<const File*>& files) {
  return ProcessSorter(files).sort();
}

}  // namespace diag::identity
