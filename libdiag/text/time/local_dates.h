#pragma once

#include <optional>
#include <string_view>

#include "core/time.h"
#include "text/cursor.h"

// Dates as the JDK and the C library print them in other languages than English. Each read leaves
// the cursor untouched when the text is anything else.
namespace diag {

// "Mär", "févr.", "дек.", "3月", "三月" or "3월", as its number. English names count too.
std::optional<int> read_month_in_any_language(Cursor& in);

// "下午", "오후", "NACHM." or "P. M.", after any blanks: whether it means the afternoon.
std::optional<bool> read_local_meridiem(Cursor& in);

// "2026年3月14日 下午7:30:05", "2026年3月14日 19时30分05秒" or "2026. 3. 14. 오후 7:30:05".
std::optional<WallClock> read_east_asian_time(Cursor& in);

// Whether a line begins like java.util.logging's "Mar 14, 2026 7:30:05", whatever the month is.
bool has_shape_of_date(std::string_view line);

}  // namespace diag
