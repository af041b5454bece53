#pragma once

#include <QElapsedTimer>
#include <QObject>
#include <QThreadPool>

#include <functional>
#include <stop_token>

namespace seedscope {

/// Runs work off the UI thread, where only the newest request matters. Requests that arrive while
/// one runs replace each other, so results come in order and never queue up.
class LatestJob : public QObject {
public:
    /// Runs on the UI thread.
    using Delivery = std::function<void()>;
    using Work = std::function<Delivery(const std::stop_token&)>;

    LatestJob() = default;
    ~LatestJob() override;

    /// Lets quick work finish and deliver, so that a picture follows a drag; stops slow work.
    void request(Work work);

    /// Nothing requested so far will be delivered.
    void cancel();

    [[nodiscard]] bool isIdle() const { return !running_; }

private:
    void startNext();

    Work next_;
    bool running_ = false;
    std::stop_source stop_;
    QElapsedTimer age_;
    QThreadPool pool_;
};

} // namespace seedscope
