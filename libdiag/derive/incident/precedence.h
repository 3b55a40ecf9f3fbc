#pragma once

#include <map>
#include <string>
#include <vector>

#include "derive/incident/troubles.h"

namespace diag::derive {

// It says what is wrong here, rather than that something else is.
bool is_inward(const Trouble& trouble);
// The end of a row of retries, with no work between them.
bool gives_up_on(const Trouble& effect, const Trouble& retries);
// Another host's trouble must say more than the effect does.
bool says_more(const Trouble& cause, const Trouble& effect);

// Whether one trouble can have caused another, going by their times, and which of two is likelier.
class Precedence {
 public:
  explicit Precedence(const Investigation& investigation);

  // Whether it began in time, and still mattered when the effect began.
  bool precedes(const Trouble& cause, const Trouble& effect) const;
  // Any cause is likelier than none.
  bool is_likelier(const Trouble& cause, const Trouble* than, const Trouble& effect) const;
  Duration just_before() const { return just_before_; }

  // The likeliest of a host's troubles that fit and precede the effect, unless `best` is likelier.
  template <class Fits>
  Trouble* best_on(const std::string& host, const Trouble& effect, Fits fits,
                   Trouble* best = nullptr) const {
    for (Trouble* cause : candidates_on(host, effect)) {
      if (fits(*cause) && precedes(*cause, effect) && is_likelier(*cause, best, effect))
        best = cause;
    }
    return best;
  }

 private:
  std::vector<Trouble*> candidates_on(const std::string& host, const Trouble& effect) const;
  bool began_in_time(const Trouble& cause, const Trouble& effect) const;
  bool still_matters(const Trouble& cause, const Trouble& effect) const;

  const Investigation& investigation_;
  Duration just_before_;
  Duration alarm_lingers_;
  Duration slack_;
  std::map<std::string, std::vector<Trouble*>> foremost_;  // of each crowded host
};

}  // namespace diag::derive
