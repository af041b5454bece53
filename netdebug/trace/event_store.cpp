#include "netdebug/trace/event_store.h"

#include "genlib/core/overloaded.h"

#include <numeric>
#include <ranges>
#include <set>

namespace seedscope {

using namespace protocol;

namespace {

constexpr auto timeOf = [](const Event& event) { return event->t; };

bool isOn(const Topic& topic, const Timed& message) {
    if (const auto* counters = std::get_if<Counters>(&message.body)) {
        return topic.kind == Topic::Kind::Counter && counters->values.contains(topic.name);
    }
    return std::ranges::count(topicsOf(message), topic) > 0;
}

std::size_t bytesOfAll(const Events& events) {
    return std::transform_reduce(events.begin(), events.end(), std::size_t{0}, std::plus{},
                                 [](const Event& event) { return bytesOf(*event); });
}

} // namespace

std::vector<Topic> topicsOf(const Timed& message) {
    std::vector<Topic> topics;
    std::visit(
        Overloaded{
            [&](const World&) { topics.push_back({Topic::Kind::World}); },
            [&](const Draw& draw) { topics.push_back({Topic::Kind::Drawing, draw.channel}); },
            [&](const Relevant& to) { topics.push_back({Topic::Kind::Relevance, to.client}); },
            [&](const Counters& counters) {
                for (const auto& counter : counters.values) {
                    topics.push_back({Topic::Kind::Counter, counter.first});
                }
            },
            [](const auto&) {}},
        message.body);
    return topics;
}

std::size_t bytesOf(const Timed& message) {
    constexpr std::size_t mapEntry = 96;
    const auto ofBody = Overloaded{
        [](const World& world) -> std::size_t {
            return world.recipe.size() +
                   (world.grid ? world.grid->cells.width() * world.grid->cells.height() : 0);
        },
        [](const Draw& draw) {
            std::size_t bytes = 0;
            for (const std::vector<Vec3>& line : draw.lines) {
                bytes += sizeof(std::vector<Vec3>) + line.size() * sizeof(Vec3);
            }
            for (const Draw::Label& label : draw.labels) {
                bytes += sizeof(label) + label.text.size();
            }
            return bytes;
        },
        [](const Relevant& to) { return to.ids.size() * (sizeof(Id) + sizeof(EntityKey)); },
        [](const Counters& counters) { return counters.values.size() * mapEntry; },
        [](const Mark& mark) { return mark.text.size() + mark.image.size(); },
        [](const auto&) { return std::size_t{0}; }};
    return sizeof(Timed) + std::visit(ofBody, message.body);
}

void EventOutline::add(const Timed& message) {
    span.include(message.t);
    for (Topic& topic : topicsOf(message)) {
        double& first = firstTimes.try_emplace(std::move(topic), message.t).first->second;
        first = std::min(first, message.t);
    }
}

EventStore::EventStore(Home home) : home_(std::move(home)), held_{++home_.pager->lastKey} {}

void EventStore::append(Event event, PassageId passage) {
    if (pages_.empty() || pages_.back().passage != passage) {
        closePage();
        addPage(passage).kept = std::make_shared<Events>();
    }
    Page& page = pages_.back();
    const std::size_t known = page.outline.firstTimes.size();
    page.outline.add(*event);
    if (page.outline.firstTimes.size() > known) {
        std::ranges::for_each(topicsOf(*event), [this](const Topic& topic) { addName(topic); });
    }
    page.bytes += bytesOf(*event);
    keptBytes_ += bytesOf(*event);
    const auto place = std::ranges::upper_bound(*page.kept, event->t, {}, timeOf);
    page.kept->insert(place, std::move(event));
}

void EventStore::recall(EventOutline outline, PassageId passage) {
    for (const auto& first : outline.firstTimes) {
        addName(first.first);
    }
    (passage == heldPassage ? held_ : addPage(passage)).outline = std::move(outline);
}

EventStore::Page& EventStore::addPage(PassageId passage) {
    Page& page = pages_.emplace_back();
    page.key = ++home_.pager->lastKey;
    page.passage = passage;
    return page;
}

void EventStore::addName(const Topic& topic) {
    std::vector<std::string>& names = names_[static_cast<std::size_t>(topic.kind)];
    const auto place = std::ranges::lower_bound(names, topic.name);
    if (place == names.end() || *place != topic.name) {
        names.insert(place, topic.name);
    }
}

void EventStore::closePage() {
    if (home_.pager->shelf && !pages_.empty() && pages_.back().kept) {
        Page& page = pages_.back();
        home_.pager->cache.put(page.key, std::exchange(page.kept, nullptr), page.bytes);
        keptBytes_ -= std::exchange(page.bytes, 0);
    }
}

void EventStore::drop(PassageId through) {
    for (; !pages_.empty() && pages_.front().passage <= through; pages_.pop_front()) {
        hold(pages_.front());
        keptBytes_ -= pages_.front().bytes;
        home_.pager->cache.erase(pages_.front().key);
    }
}

void EventStore::hold(const Page& page) {
    for (const auto& [topic, t] : page.outline.firstTimes) {
        if (topic.kind != Topic::Kind::Counter) {
            held_.outline.firstTimes.try_emplace(topic, t);
            held_.outline.span.include(t);
            held_.outline.span.include(page.outline.span.to);
        }
    }
    if (home_.pager->shelf) {
        home_.pager->cache.erase(held_.key);
        return;
    }
    Events all = held_.kept ? *held_.kept : Events{};
    all.insert(all.end(), page.kept->begin(), page.kept->end());
    std::ranges::stable_sort(all, {}, timeOf);
    auto kept = std::make_shared<Events>();
    std::set<Topic> seen;
    for (const Event& event : std::views::reverse(all)) {
        const std::vector<Topic> topics = topicsOf(*event);
        if (!topics.empty() && topics[0].kind != Topic::Kind::Counter &&
            seen.insert(topics[0]).second) {
            kept->push_back(event);
        }
    }
    std::ranges::reverse(*kept);
    keptBytes_ -= held_.bytes;
    held_.bytes = bytesOfAll(*kept);
    keptBytes_ += held_.bytes;
    held_.kept = std::move(kept);
}

void EventStore::forgetHeld() {
    keptBytes_ -= std::exchange(held_.bytes, 0);
    held_.kept = nullptr;
}

std::shared_ptr<const Events> EventStore::eventsOf(const Page& page) const {
    Pager& pager = *home_.pager;
    if (page.kept || !pager.shelf) {
        return page.kept ? page.kept : std::make_shared<Events>();
    }
    if (auto cached = pager.cache.find<Events>(page.key)) {
        return cached;
    }
    Result<Events> read = pager.shelf->events(home_.peer, page.passage, home_.space);
    if (!read) {
        pager.note(read.error());
    }
    auto events = std::make_shared<Events>(std::move(read).value_or(Events{}));
    std::ranges::stable_sort(*events, {}, timeOf);
    pager.cache.put(page.key, events, bytesOfAll(*events));
    return events;
}

Events EventStore::between(double from, double to) const {
    Events found;
    const auto search = [&](const Page& page) {
        if (from < to && page.outline.span.to > from && page.outline.span.from <= to) {
            const std::shared_ptr<const Events> events = eventsOf(page);
            found.insert(found.end(), std::ranges::upper_bound(*events, from, {}, timeOf),
                         std::ranges::upper_bound(*events, to, {}, timeOf));
        }
    };
    search(held_);
    std::ranges::for_each(pages_, search);
    std::ranges::stable_sort(found, {}, timeOf);
    return found;
}

Events EventStore::at(PassageId passage, double t) const {
    const auto page = std::ranges::lower_bound(pages_, passage, {}, &Page::passage);
    const auto events = eventsOf(page != pages_.end() && page->passage == passage ? *page : held_);
    const auto found = std::ranges::equal_range(*events, t, {}, timeOf);
    return {found.begin(), found.end()};
}

Event EventStore::latest(const Topic& topic, double t) const {
    const auto hasIt = [&](const Page& page) {
        if (page.outline.span.from > t) {
            return false;
        }
        const auto first = page.outline.firstTimes.find(topic);
        return first != page.outline.firstTimes.end() && first->second <= t;
    };
    const auto page = std::find_if(pages_.rbegin(), pages_.rend(), hasIt);
    if (page == pages_.rend() && !hasIt(held_)) {
        return nullptr;
    }
    const std::shared_ptr<const Events> events = eventsOf(page == pages_.rend() ? held_ : *page);
    const auto found =
        std::find_if(std::reverse_iterator(std::ranges::upper_bound(*events, t, {}, timeOf)),
                     events->rend(), [&](const Event& event) { return isOn(topic, *event); });
    return found == events->rend() ? nullptr : *found;
}

} // namespace seedscope
