#pragma once

#include <deque>

#include "input/exports/entry.h"

namespace diag::exports {

using Entries = std::deque<Entry>;

enum class Order { oldest_first, newest_first, shuffled };

Order order_of(const Entries& entries);

// Turns a whole export round, unless its entries of one moment read the right way already, so that
// sorting is all it needs.
void turn_round(Entries& entries);

// Puts each writer's entries together, and in the order of the platform's times. Those of one
// moment keep their order, as the lines of a dump must, unless they have offsets.
void sort_by_writer(Entries& entries);

}  // namespace diag::exports
