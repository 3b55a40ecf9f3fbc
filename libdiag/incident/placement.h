#pragma once

#include <string>
#include <vector>

#include "identity/atlas.h"
#include "incident/facts_file.h"
#include "incident/survey.h"

namespace diag::incident {

// Gives the fact its place, its pid and its host's zone. `file` is the one that it was measured in.
void place_fact(Fact& fact, const Place& place, const std::string& file,
                const identity::Atlas& atlas);

// The zone of the file's local times, if known.
std::optional<UtcOffset> zone_of(const Input& input, const Clues& clues,
                                 const identity::Atlas& atlas);

// The files of the facts files, as identity sees them. It borrows from `stored`.
std::vector<identity::File> stored_files_of(const std::vector<FactsFile>& stored);

// Moves the facts files' contents into the survey. In the atlas, their files begin at `first_file`.
void place_facts_files(std::vector<FactsFile>& stored, const identity::Atlas& atlas,
                       std::size_t first_file, const Knowledge& knowledge, Survey& survey);

}  // namespace diag::incident
