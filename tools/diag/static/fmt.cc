// Debian ships fmt as a shared library only.
#include <fmt/format-inl.h>

namespace fmt {
template auto detail::thousands_sep_impl<char>(detail::locale_ref)
    -> detail::thousands_sep_result<char>;
template auto detail::decimal_point_impl<char>(detail::locale_ref) -> char;
#if FMT_VERSION / 10000 == 10
template void detail::vformat_to(detail::buffer<char>&, string_view, detail::vformat_args<>::type,
                                 detail::locale_ref);
#endif
}  // namespace fmt
