#pragma once

#include "app/studio/debug/demo.h"
#include "app/studio/debug/run_recorder.h"
#include "app/studio/design/latest_job.h"
#include "netdebug/capture/capture.h"
#include "netdebug/diagnosis/monitor.h"
#include "netdebug/link/peer_hub.h"

#include <set>

namespace seedscope {

/// One run at a time, live or from files: where it comes from, and what has come of it. It knows
/// no widget.
class DebugSession : public QObject {
    Q_OBJECT

public:
    explicit DebugSession(QString sandbox);
    ~DebugSession() override;

    /// Takes in what has arrived, within a few milliseconds. False if nothing has changed.
    bool advance();

    /// Lets the diagnosis of files rest for a moment, so that scrubbing has the whole frame.
    void yield();

    /// Reads a recording, or streams, off the UI thread. Once they are read they take the place of
    /// the run; if they cannot be, the run goes on. `capture` is what a file holds beside them.
    void open(const QStringList& files, std::shared_ptr<const Capture> capture = {});

    /// Ends the run with its connections and its recording.
    void close();

    /// Diagnoses the run again by a rules file, or by none for an empty name. Later runs keep it.
    Result<void> useRules(const QString& file);
    [[nodiscard]] const QString& rulesFile() const { return rulesFile_; }

    /// The live run so far, or the open streams, as one recording.
    void saveAs(const QString& file);
    [[nodiscard]] bool canSave() const;

    /// Holds for connections made from now on.
    Result<void> setAccess(const Access& access) { return hub_->setAccess(access); }

    /// Both read `[HOST:]PORT`, and close any files.
    Result<void> attach(const QString& address);
    Result<void> listen(const QString& address);

    /// Stops dialling the address, and forgets the peer that was there.
    void detach(const PeerAddress& address);

    /// Forgets the peer as soon as it has gone, and stops dialling it.
    void dismiss(PeerId id);

    void stopListening() { hub_->stopListening(); }

    void startDemo();
    void stopDemo();
    [[nodiscard]] bool demoRunning() const { return demo_.running(); }

    /// Whether the peer's frames have stopped, or never began.
    [[nodiscard]] bool isSilent(PeerId id) const;

    /// The peers worth waiting for: those that are sending frames, or all once the server has
    /// stopped, since streams seldom end together and the last picture should have everyone in it.
    [[nodiscard]] std::set<PeerId> awaitedIn(const std::string& space) const;

    /// Whether nothing can arrive.
    [[nodiscard]] bool idle() const;

    /// Whether the run is live, rather than from files.
    [[nodiscard]] bool grows() const { return files_.empty(); }

    /// Whether no peer is left to add to the run.
    [[nodiscard]] bool ended() const;

    /// Whether the run has ended and all of it has been judged.
    [[nodiscard]] bool diagnosed() const { return diagnosed_; }

    /// The monitor's, and those of an opened capture that its streams do not bear out again.
    [[nodiscard]] const std::vector<Finding>& findings() const {
        return capture_ ? withRecalled_ : monitor_.findings();
    }

    /// Null unless the run is that of a capture.
    [[nodiscard]] const Capture* capture() const { return capture_.get(); }
    [[nodiscard]] StreamStore store() const { return grows() ? recorder_.store() : store_; }

    [[nodiscard]] bool opening() const { return !opener_.isIdle(); }
    [[nodiscard]] const QStringList& files() const { return files_; }
    [[nodiscard]] const Trace& trace() const { return *trace_; }
    [[nodiscard]] const Monitor& monitor() const { return monitor_; }
    [[nodiscard]] RunRecorder& recorder() { return recorder_; }
    [[nodiscard]] const PeerHub& hub() const { return *hub_; }

signals:
    /// Another trace has taken the place of the last, or its diagnosis has begun again.
    void began();
    void failed(const QString& message);

private:
    struct Heard {
        double frameTime = 0;
        std::chrono::steady_clock::time_point at;
    };

    struct Source {
        std::shared_ptr<Trace> trace = std::make_shared<Trace>();
        QStringList files;
        StreamStore store;
        std::shared_ptr<const Capture> capture;
    };

    void begin(Source source);
    void recallFindings();
    void goLive();
    bool diagnose();
    void noteNewFrames();
    [[nodiscard]] bool sentWithin(PeerId id, std::chrono::milliseconds time) const;

    std::shared_ptr<Trace> trace_ = std::make_shared<Trace>();
    Monitor monitor_;
    std::unique_ptr<PeerHub> hub_ = std::make_unique<PeerHub>();
    RunRecorder recorder_;
    QStringList files_;
    StreamStore store_; ///< Of files.
    std::shared_ptr<const Capture> capture_;
    std::vector<Finding> withRecalled_;
    QString rulesFile_;
    LatestJob opener_;
    Demo demo_;
    std::vector<PeerAddress> demoAddresses_;
    std::set<PeerId> dismissed_;
    std::map<PeerId, Heard> heard_;
    std::uint64_t revision_ = 0;
    std::chrono::steady_clock::time_point restUntil_;
    bool diagnosed_ = false;
    bool damaged_ = false;
};

} // namespace seedscope
