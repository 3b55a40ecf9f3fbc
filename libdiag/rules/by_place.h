#pragma once

#include <algorithm>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "core/value.h"

namespace diag::rules {

// Someone whose evidence is not at hand is a host of that name.
inline Place place_of(const Node& node) {
  return node.place ? *node.place : Place{node.name};
}

// Items by host and process, so that a host of many processes is not searched for each of them.
template <class Item>
class ByPlace {
 public:
  void add(const Place& place, Item item) {
    Host& host = hosts_[place.host];
    host.by_process[place.process].push_back(host.items.size());
    host.items.push_back(std::move(item));
  }

  // Visits those that may be of this process, as `same_process` has it, in the order of adding,
  // until `visit` returns true. Returns whether it did.
  template <class Visit>
  bool any_at(const Place& place, Visit visit) const {
    const auto known = hosts_.find(place.host);
    if (known == hosts_.end()) return false;
    const Host& host = known->second;
    if (place.process.empty()) return std::ranges::any_of(host.items, visit);
    std::span<const std::size_t> next = host.of(place.process);
    std::span<const std::size_t> other = host.of("");
    for (; !next.empty() || !other.empty(); next = next.subspan(1)) {
      if (next.empty() || (!other.empty() && other.front() < next.front())) std::swap(next, other);
      if (visit(host.items[next.front()])) return true;
    }
    return false;
  }

  std::vector<Item> at(const Place& place) const {
    std::vector<Item> items;
    any_at(place, [&](const Item& item) {
      items.push_back(item);
      return false;
    });
    return items;
  }

 private:
  struct Host {
    std::vector<Item> items;
    std::map<std::string, std::vector<std::size_t>> by_process;

    std::span<const std::size_t> of(const std::string& process) const {
      const auto own = by_process.find(process);
      return own == by_process.end() ? std::span<const std::size_t>() : own->second;
    }
  };

  std::map<std::string, Host> hosts_;
};

}  // namespace diag::rules
