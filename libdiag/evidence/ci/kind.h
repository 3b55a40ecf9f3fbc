#pragma once

#include <memory>

#include "evidence/ci/good_run.h"
#include "evidence/kind.h"

// The logs of CI jobs.
namespace diag::ci {

struct Options {
  unsigned jobs = 1;
  GoodRun* good_run = nullptr;  // if there is one, it must outlive the kind
};

std::unique_ptr<Kind> make_kind(const Options& options = {});

}  // namespace diag::ci
