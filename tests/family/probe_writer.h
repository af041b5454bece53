#pragma once

#include "tests/family/scene.h"

#include <map>

namespace seedscope::family {

/// One peer's stream. Frames are given in order, and other messages beforehand in any order.
class ProbeWriter {
public:
    /// `greeting` holds further fields of the `hello`, each with a comma before it, as all do.
    ProbeWriter(const Scene& scene, const Probe& probe, std::string_view role,
                const std::string& greeting);

    void note(double time, std::string_view type, int space, const std::string& fields);
    /// A note that holds until the next of its `topic`, and so is sent afresh after a gap.
    void state(double time, std::string_view type, int space, const std::string& fields,
               const std::string& topic);
    /// `entities` has an item for each actor.
    void frame(double time, int space, std::optional<int> tick, const std::vector<Shown>& entities,
               int predicted = -1);
    std::string finish() { return std::move(text_); }

    [[nodiscard]] std::string id(int actor) const;
    [[nodiscard]] std::string position(const Vec3& p) const;

private:
    struct Note {
        std::string_view type;
        int space = 0;
        std::string fields;
        std::string topic;
    };

    void open(double time, std::string_view type, int space);
    void write(double time, const Note& note);
    void catchUp(double time, int space);
    void entity(int actor, const Shown& shown, bool predicted);
    void shapes(const Actor& actor, const Look& look);
    [[nodiscard]] Vec3 placed(const Vec3& p) const;

    const Scene& scene_;
    const Style& style_;
    const Probe& probe_;
    std::string text_;
    std::multimap<double, Note> waiting_;
    std::map<std::string, Note> states_;
    std::vector<Shown> sent_;       ///< By actor.
    std::vector<double> lastWhole_; ///< By space, as is `frames_`.
    std::vector<int> frames_;
    int dropped_ = 0;
};

/// `,"name":value`
std::string field(std::string_view name, double value, int decimals);
std::string field(std::string_view name, std::string_view json);
std::string inQuotes(std::string_view text);

} // namespace seedscope::family
