/**
 * GCC leaves the templates that a precompiled header uses to be instantiated at the end of every program, which is
 * half of a small program's compile time. But it must instantiate what a constant expression calls at once, and since
 * C++20 that can be strings, vectors, sorting and dates. So this text follows the headers, and does that work once.
 *
 * It declares no name, and uses only the language's and the library's own types, whose operators no program can change.
 */
export const COMMON_TEMPLATES = `#pragma GCC system_header
#if __cpp_lib_constexpr_string >= 201907L && defined _BASIC_STRING_TCC
static_assert([] {
  auto use = []<class Char>(Char letter) {
    using String = std::basic_string<Char>;
    const Char text[] = {letter, 0};
    String a(text), b(a), c(40, letter), d(text, text + 1), e(std::move(b));
    a += c, a += letter, a.append(text), a = c, a = std::move(d), a = text;
    a.resize(50), a.reserve(100), a.insert(0, text), a.erase(0, 1), a.replace(0, 1, c), a.push_back(letter);
    a = a + c, a = a + text, a = text + a, a = String(text) + text, a.clear();
    std::basic_string_view<Char> view(c);
    String f(c.begin(), c.end()), g(c.data(), c.data()), h(view.begin(), view.end()), i(view), j(text, 1);
    a.insert(a.begin(), letter), a.assign(text), a = String(text) + letter, a = text + String(text);
    if (view != view || !view.data() || !view.length() || std::less<const Char *>()(text, text) || a == text) a.clear();
    return a.empty() + a.compare(c) + (a == c) + c.find(letter) + c.substr(1).length() + *c.c_str() + *c.data() +
           c[0] + (c.end() - c.begin()) + view.size();
  };
  return use('a') && use(L'a') && use(u'a') && use(U'a') && use(u8'a');
}());
#endif
#if __cpp_lib_constexpr_vector >= 201907L && defined _GLIBCXX_VECTOR
static_assert([] {
  auto use = []<class Number>(Number sum) {
    std::vector<Number> a(40), b, c(3, sum), d(a);
    const auto &fixed = a;
    b.push_back(sum), b.push_back(Number(1)), b.resize(5), b.resize(1), b = a, b = c, b.emplace_back(Number(1));
    std::copy(fixed.data(), fixed.data(), b.data()), std::copy(a.data(), a.data(), b.data());
    std::copy(fixed.begin(), fixed.begin(), b.data()), std::copy(fixed.begin(), fixed.begin(), b.begin());
    std::move_backward(a.begin(), a.begin(), a.end()), a.erase(a.begin(), a.begin() + 1), b.clear();
    sum = std::max(sum, sum) + std::min(sum, sum), std::swap(a[0], a[1]);
#ifdef _GLIBCXX_ALGORITHM
    std::sort(a.begin(), a.end()), std::partial_sort(a.begin(), a.end(), a.end());
    sum += std::unique(a.begin(), a.end()) - std::find(a.begin(), a.end(), 1);
#endif
    for (auto &item : a) item = 1;
    for (auto item : fixed) sum += item;
    return a.size() + a[0] + fixed[0] + a.empty() + a.back();
  };
  return use(1) && use(1LL);
}());
#endif
#if _GLIBCXX_RELEASE >= 11 && __cplusplus >= 202002L && defined _GLIBCXX_CHRONO
static_assert([] {
  using namespace std::chrono;
  const year_month_day date = sys_days(days(1));
  const year_month_weekday named = sys_days(date);
  const year_month_weekday_last last(year(1), month(1), weekday_last(Monday));
  const system_clock::time_point now;
  const steady_clock::time_point steady;
  [](auto...) {}(
      local_days(date), year_month_day(local_days(named)), weekday(local_days(last)),
      date + months(1) - months(1) + years(1), date.year() / 1 - date.year() / 1,
      make12(13h), make24(1h, true), is_pm(1h), 1.0h, 1.0min, 1.0s, 1.0ms, 1.0us, 1.0ns,
      time_point_cast<seconds>(now), now < now, steady - steady, steady + 1ns,
      duration_cast<milliseconds>(now - now).count(), duration_cast<nanoseconds>(1us), 1ns - 1s, 1ns <= 1ms);
  return true;
}());
#endif
`;

const HARMLESS_PRAGMA = "once|warning|comment|region|endregion|GCC[ \\t]+(?:diagnostic|system_header)";
const AFFECTS_TEMPLATES = new RegExp(
  `\\b_Pragma\\b|\\bpragma\\b(?![ \\t]*(?:${HARMLESS_PRAGMA}))|\\bnamespace\\s+(?:std|__gnu_cxx)\\s*\\{`,
);

/**
 * A template is compiled with the pragmas and overloads that are there when it is instantiated. So a
 * `#pragma GCC optimize` below the includes would miss those that were instantiated beforehand.
 */
export function mayAffectTemplates(text: string): boolean {
  return AFFECTS_TEMPLATES.test(text);
}
