// The out-of-line part of {fmt}, compiled once rather than in every file.

#include <fmt/format-inl.h>

template std::locale fmt::locale_ref::get<std::locale>() const;
template char fmt::detail::decimal_point_impl(fmt::locale_ref);
template fmt::detail::thousands_sep_result<char> fmt::detail::thousands_sep_impl(fmt::locale_ref);
template fmt::detail::dragonbox::decimal_fp<float> fmt::detail::dragonbox::to_decimal(float) noexcept;
template fmt::detail::dragonbox::decimal_fp<double> fmt::detail::dragonbox::to_decimal(double) noexcept;
