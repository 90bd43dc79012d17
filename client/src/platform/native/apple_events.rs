//! Receives a clicked `korok://` link on macOS, which sends it as an Apple event and not as an
//! argument.
//!
//! winit owns the application's delegate, so the handler registers with the Apple event manager.

#![expect(unsafe_code, reason = "Objective-C calls back by selector")]

use objc2::{AnyThread, DefinedClass, define_class, msg_send, rc::Retained, sel};
use objc2_foundation::{
    NSAppleEventDescriptor, NSAppleEventManager, NSNotification, NSNotificationCenter, NSObject,
    NSString,
};

/// The event's class, `kInternetEventClass`, and its id, `kAEGetURL`, have the same code.
const GET_URL: u32 = u32::from_be_bytes(*b"GURL");
/// `keyDirectObject`, the parameter that holds the URL.
const DIRECT_OBJECT: u32 = u32::from_be_bytes(*b"----");

type LinkCallback = Box<dyn Fn(String)>;

define_class!(
    // SAFETY: `NSObject` asks nothing of a subclass, and this one does not implement `Drop`.
    #[unsafe(super(NSObject))]
    #[name = "KorokLinkHandler"]
    #[ivars = LinkCallback]
    pub(super) struct LinkHandler;

    impl LinkHandler {
        /// Registers for links. By now AppKit has set its own handlers, and has not yet sent the
        /// link that launched the game.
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
                let on_link: &LinkCallback = self.ivars();
                on_link(link.to_string());
            }
        }
    }
);

impl LinkHandler {
    /// Call this before the event loop runs, and keep the handler until the loop has ended.
    pub(super) fn install(on_link: LinkCallback) -> Retained<Self> {
        // SAFETY: This is `NSObject`'s own initialiser.
        let handler: Retained<Self> =
            unsafe { msg_send![super(Self::alloc().set_ivars(on_link)), init] };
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
