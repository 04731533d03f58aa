// A query's filter as an argument, and the way for a lambda's exception around the library.
#pragma once

#include "defs.hpp"
#include "reports.hpp"

#include <exception>

namespace tactus {

/// A `QueryFilter`, a lambda that takes a `const Candidate &` and gives false to skip it, or `filter.where(lambda)`.
/// It points at them, so it is only for a parameter.
class FilterRef {
    template <class Predicate>
    using IfPredicate = std::enable_if_t<std::is_invocable_v<Predicate &, const Candidate &>, int>;

public:
    FilterRef() = default;
    FilterRef(const QueryFilter &filter) : filter_(&filter) {}
    template <class Predicate, IfPredicate<Predicate> = 0> FilterRef(Predicate &&accepts) { point_at(accepts); }
    template <class Predicate> FilterRef(const std::pair<QueryFilter, Predicate> &both) : filter_(&both.first) {
        point_at(both.second);
    }

    /// Gives `query(const QueryFilter *)`. If the lambda throws, it is not asked again, and this throws the same.
    template <class Query> auto apply(Query query) const {
        if (!accepts_) return query(filter_);
        Asking asking{this, nullptr};
        QueryFilter filter = filter_ ? *filter_ : QueryFilter();
        filter.predicate = ask;
        filter.predicate_user_data = &asking;
        auto result = query(&std::as_const(filter));
        if (asking.exception) std::rethrow_exception(asking.exception);
        return result;
    }

private:
    struct Asking {
        const FilterRef *filter;
        std::exception_ptr exception;
    };

    template <class Predicate> void point_at(Predicate &accepts) {
        static_assert(!std::is_function_v<Predicate>, "pass the address of a function, or a lambda");
        lambda_ = &accepts;
        accepts_ = [](const void *lambda, const Candidate &candidate) {
            return static_cast<bool>((*static_cast<Predicate *>(const_cast<void *>(lambda)))(candidate));
        };
    }

    static TactusFlag ask(const TactusCandidate *raw, void *user_data) noexcept {
        Asking &asking = *static_cast<Asking *>(user_data);
        if (asking.exception) return 0;
        Candidate candidate;
        std::memcpy(detail::to_c(&candidate), raw, sizeof candidate);
#if defined(__cpp_exceptions) || defined(_CPPUNWIND)
        try {
            return asking.filter->accepts_(asking.filter->lambda_, candidate);
        } catch (...) {
            asking.exception = std::current_exception();
            return 0;
        }
#else
        return asking.filter->accepts_(asking.filter->lambda_, candidate);
#endif
    }

    const QueryFilter *filter_ = nullptr;
    const void *lambda_ = nullptr;
    bool (*accepts_)(const void *lambda, const Candidate &candidate) = nullptr;
};

} // namespace tactus
