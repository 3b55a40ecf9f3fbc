#pragma once

#include <optional>
#include <string>
#include <string_view>

// Evidence in a wrapper that cannot be taken off must not pass for a healthy log. Both judge by a
// file's first bytes.
namespace diag::exports {

// For a platform's format that is not read at all: which of its others to ask for.
std::optional<std::string> why_export_is_refused(std::string_view head);

// For a file that is still read as it stands.
std::optional<std::string> why_wrapper_hides_evidence(std::string_view head);

}  // namespace diag::exports
