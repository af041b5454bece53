#pragma once

#include "genlib/core/generator.h"

namespace seedscope {

/// What is known of one seed.
struct Measured {
    Seed seed = 0;
    std::span<const double> metrics; ///< In the generator's order. Empty if the seed failed.
};

/// A question about a seed, such as `room_count > 25 && loops >= 2`. It knows the generator's
/// metrics, `seed` and `failed`. Cheap to copy, and safe to ask from many threads.
class Expression {
public:
    /// The error names the place, and the nearest name to a misspelt one.
    static Result<Expression> parse(std::string_view text, const Generator& generator);

    /// As it was typed.
    [[nodiscard]] std::string_view text() const;

    /// A failed seed has no metrics, so nothing that depends on them holds for it.
    [[nodiscard]] bool holds(const Measured& measured) const;

    /// The parts between its outermost `&&` or `||`, or else itself.
    [[nodiscard]] std::vector<Expression> conditions() const;

    /// The indices of the metrics that it names, each once.
    [[nodiscard]] std::vector<std::size_t> metrics() const;

    struct Tree;

private:
    Expression(std::shared_ptr<const Tree> tree, int root) : tree_(std::move(tree)), root_(root) {}

    std::shared_ptr<const Tree> tree_;
    int root_;
};

/// Counts the seeds that pass an expression and each of its conditions, to show which one blocks.
class PassRates {
public:
    struct Part {
        Expression condition;
        std::uint64_t passed = 0;
        std::uint64_t blocked = 0; ///< Seeds that did not match, and failed this condition alone.
    };

    explicit PassRates(Expression expression);

    /// Whether the seed matches.
    bool add(const Measured& measured);

    [[nodiscard]] const Expression& expression() const { return expression_; }
    [[nodiscard]] const std::vector<Part>& parts() const { return parts_; }
    [[nodiscard]] std::uint64_t seeds() const { return seeds_; }
    [[nodiscard]] std::uint64_t matches() const { return matches_; }

private:
    Expression expression_;
    std::vector<Part> parts_;
    std::uint64_t seeds_ = 0;
    std::uint64_t matches_ = 0;
};

} // namespace seedscope
