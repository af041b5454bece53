#pragma once

#include "netdebug/trace/pager.h"

#include <array>
#include <deque>

namespace seedscope {

/// What a message sets until another replaces it: the world, a channel's drawing, a client's
/// relevant entities or a counter.
struct Topic {
    enum class Kind : std::uint8_t { World, Drawing, Relevance, Counter };

    Kind kind = Kind::World;
    std::string name;

    friend auto operator<=>(const Topic&, const Topic&) = default;
};

std::vector<Topic> topicsOf(const protocol::Timed& message);

/// What is known of a passage's events in one space without unpacking them.
struct EventOutline {
    TimeSpan span;
    std::map<Topic, double> firstTimes;

    void add(const protocol::Timed& message);
};

/// The messages of one peer in one space, other than frames and `net`.
class EventStore {
public:
    explicit EventStore(Home home);

    /// Those with `from < t <= to`, in the order of their times.
    [[nodiscard]] Events between(double from, double to) const;

    /// The last message on the topic at or before `t`, or null.
    [[nodiscard]] Event latest(const Topic& topic, double t) const;

    /// The passage's events at exactly that time, as they were sent.
    [[nodiscard]] Events at(PassageId passage, double t) const;

    /// The name of every topic of the kind, dropped or not.
    [[nodiscard]] const std::vector<std::string>& names(Topic::Kind kind) const {
        return names_[static_cast<std::size_t>(kind)];
    }

    void append(Event event, PassageId passage);

    /// Adds events that are on the shelf already.
    void recall(EventOutline outline, PassageId passage);

    void closePage();

    /// What still holds is kept, as `heldPassage`.
    void drop(PassageId through);
    void forgetHeld();

    /// What stays in memory whatever the cache does.
    [[nodiscard]] std::size_t bytes() const { return keptBytes_; }

private:
    struct Page {
        PageCache::Key key = 0;
        PassageId passage = 0;
        EventOutline outline;
        std::shared_ptr<Events> kept;
        std::size_t bytes = 0;
    };

    Page& addPage(PassageId passage);
    void addName(const Topic& topic);
    void hold(const Page& page);
    [[nodiscard]] std::shared_ptr<const Events> eventsOf(const Page& page) const;

    Home home_;
    Page held_;
    std::deque<Page> pages_;
    std::array<std::vector<std::string>, 4> names_; ///< Each in order.
    std::size_t keptBytes_ = 0;
};

/// About how much memory the message takes.
std::size_t bytesOf(const protocol::Timed& message);

} // namespace seedscope
