//! Receives a clicked `korok://` link on macOS, which sends it as an Apple event and not as an
//! argument. winit has the application's delegate, so the event is taken from its manager.

#![expect(unsafe_code, reason = "Objective-C calls back by selector")]

use objc2::{AnyThread, DefinedClass, define_class, msg_send, rc::Retained, sel};
use objc2_foundation::{
    NSAppleEventDescriptor, NSAppleEventManager, NSNotification, NSNotificationCenter, NSObject,
    NSString,
};
use winit::event_loop::EventLoopProxy;

use super::Request;

/// The event's class, `kInternetEventClass`, and its id, `kAEGetURL`, have the same code.
const GET_URL: u32 = u32::from_be_bytes(*b"GURL");
/// `keyDirectObject`, the parameter that holds the URL.
const DIRECT_OBJECT: u32 = u32::from_be_bytes(*b"----");

define_class!(
    // SAFETY: `NSObject` asks nothing of a subclass, and this one does not implement `Drop`.
    #[unsafe(super(NSObject))]
    #[name = "KorokLinkHandler"]
    #[ivars = EventLoopProxy<Request>]
    pub(super) struct LinkHandler;

    impl LinkHandler {
        /// AppKit has set its own handlers by now, and has yet to send the launch's link.
        #[unsafe(method(applicationWillFinishLaunching:))]
        fn will_finish_launching(&self, _: &NSNotification) {
            let manager = NSAppleEventManager::sharedAppleEventManager();
            let selector = sel!(handleGetURL:withReply:);
            // SAFETY: The selector is defined below, with the signature of an event handler.
            unsafe {
                manager.setEventHandler_andSelector_forEventClass_andEventID(
                    self, selector, GET_URL, GET_URL,
                );
            }
        }

        #[unsafe(method(handleGetURL:withReply:))]
        fn handle_get_url(
            &self,
            event: &NSAppleEventDescriptor,
            _reply: Option<&NSAppleEventDescriptor>,
        ) {
            let parameter = event.paramDescriptorForKeyword(DIRECT_OBJECT);
            if let Some(link) = parameter.and_then(|parameter| parameter.stringValue()) {
                self.ivars().send_event(Request::OpenLink(link.to_string())).ok();
            }
        }
    }
);

impl LinkHandler {
    /// Call it before the event loop runs, and keep the handler until that has ended.
    pub(super) fn install(proxy: EventLoopProxy<Request>) -> Retained<Self> {
        // SAFETY: This is `NSObject`'s own initialiser.
        let handler: Retained<Self> =
            unsafe { msg_send![super(Self::alloc().set_ivars(proxy)), init] };
        let name = NSString::from_str("NSApplicationWillFinishLaunchingNotification");
        // SAFETY: The selector is defined above, and takes one notification.
        unsafe {
            NSNotificationCenter::defaultCenter().addObserver_selector_name_object(
                &handler,
                sel!(applicationWillFinishLaunching:),
                Some(&name),
                None,
            );
        }
        handler
    }
}
