//! Test helpers that hold a Rust struct to the layout that naga gives its WGSL twin.
//!
//! glam's vectors have no 16-byte alignment here, so GPU structs are padded by hand. Each has a
//! test beside it that calls one of these helpers.

use korok_shaders::Shader;
use wgpu::{
    VertexFormat,
    naga::{self, ScalarKind},
};

use super::buffers::VertexInput;

/// The name and the bytes of one member of a struct.
#[derive(Debug, PartialEq, Eq)]
pub(crate) struct StructMember {
    pub name: String,
    pub offset: usize,
    pub size: usize,
}

/// The size and the members of a Rust struct, without its padding.
pub(crate) struct RustLayout {
    pub size: usize,
    pub members: Vec<StructMember>,
}

/// Measures the [`RustLayout`] of a struct, given as `Type { member, member }`.
macro_rules! rust_layout {
    ($type:ty { $($member:ident),+ $(,)? }) => {{
        use $crate::render::gpu::layout_check::{StructMember, RustLayout};
        let value = <$type as bytemuck::Zeroable>::zeroed();
        RustLayout {
            size: size_of::<$type>(),
            members: vec![$(StructMember {
                name: stringify!($member).to_owned(),
                offset: std::mem::offset_of!($type, $member),
                size: size_of_val(&value.$member),
            }),+],
        }
    }};
}
pub(crate) use rust_layout;

/// Asserts that a struct of a storage buffer has the same members and size in both languages.
pub(crate) fn assert_storage_layout<S: Shader>(wgsl_name: &str, rust: &RustLayout) {
    let wgsl = WgslStruct::find::<S>(wgsl_name);
    assert_eq!(rust.members, wgsl.buffer_members(), "{wgsl_name}");
    assert_eq!(rust.size, wgsl.size, "{wgsl_name}");
}

/// Asserts that a uniform has the same members in both languages, and is padded to 16 bytes.
pub(crate) fn assert_uniform_layout<S: Shader>(wgsl_name: &str, rust: &RustLayout) {
    let wgsl = WgslStruct::find::<S>(wgsl_name);
    assert_eq!(rust.members, wgsl.buffer_members(), "{wgsl_name}");
    assert_eq!(rust.size, wgsl.size.next_multiple_of(16), "{wgsl_name}");
}

/// Asserts that each member of an instance reaches the shader's input of the same name.
pub(crate) fn assert_instance_layout<S: Shader, T: VertexInput>(
    wgsl_name: &str,
    rust: &RustLayout,
) {
    assert_vertex_attributes::<S, T>(wgsl_name);
    let wgsl = WgslStruct::find::<S>(wgsl_name);
    let as_read: Vec<_> = wgsl
        .members
        .iter()
        .zip(T::ATTRIBUTES)
        .map(|(member, attribute)| StructMember {
            name: member.name.clone().unwrap(),
            offset: attribute.offset as usize,
            size: attribute.format.size() as usize,
        })
        .collect();
    assert_eq!(rust.members, as_read, "{wgsl_name}");
}

/// Asserts that the attributes of `T` cover all of it, and have the locations and the types of the
/// shader's inputs. This is all that can be checked of a type whose fields are private.
pub(crate) fn assert_vertex_attributes<S: Shader, T: VertexInput>(wgsl_name: &str) {
    let wgsl = WgslStruct::find::<S>(wgsl_name);
    assert_eq!(wgsl.members.len(), T::ATTRIBUTES.len(), "{wgsl_name}");
    let mut covered_bytes = 0;
    for (member, attribute) in wgsl.members.iter().zip(T::ATTRIBUTES) {
        let Some(naga::Binding::Location { location, .. }) = member.binding else {
            panic!("{member:?} has no location");
        };
        assert_eq!(location, attribute.shader_location, "{member:?}");
        assert_eq!(
            wgsl.input_type(member),
            input_type_of(attribute.format),
            "{member:?}"
        );
        assert_eq!(attribute.offset, covered_bytes, "{member:?}");
        covered_bytes += attribute.format.size();
    }
    assert_eq!(covered_bytes as usize, size_of::<T>(), "{wgsl_name}");
}

/// Returns the size of a WGSL struct, in bytes.
pub(crate) fn wgsl_size<S: Shader>(wgsl_name: &str) -> usize {
    WgslStruct::find::<S>(wgsl_name).size
}

struct WgslStruct {
    module: naga::Module,
    members: Vec<naga::StructMember>,
    size: usize,
}

impl WgslStruct {
    fn find<S: Shader>(name: &str) -> Self {
        let module = naga::front::wgsl::parse_str(&S::source()).unwrap();
        let found = module
            .types
            .iter()
            .find(|(_, ty)| ty.name.as_deref() == Some(name));
        let Some(naga::TypeInner::Struct { members, span }) = found.map(|(_, ty)| ty.inner.clone())
        else {
            panic!("{} has no struct called {name}", S::NAME);
        };
        Self {
            module,
            members,
            size: span as usize,
        }
    }

    fn buffer_members(&self) -> Vec<StructMember> {
        let measure = |member: &naga::StructMember| StructMember {
            name: member.name.clone().unwrap(),
            offset: member.offset as usize,
            size: self.module.types[member.ty]
                .inner
                .size(self.module.to_ctx()) as usize,
        };
        self.members.iter().map(measure).collect()
    }

    /// Returns the kind and the number of the components of a vertex input.
    fn input_type(&self, member: &naga::StructMember) -> (ScalarKind, u8) {
        match &self.module.types[member.ty].inner {
            naga::TypeInner::Scalar(scalar) => (scalar.kind, 1),
            naga::TypeInner::Vector { size, scalar } => (scalar.kind, *size as u8),
            other => panic!("{other:?} cannot be a vertex input"),
        }
    }
}

/// Returns the kind and the number of the components that a shader gets from an attribute.
fn input_type_of(format: VertexFormat) -> (ScalarKind, u8) {
    match format {
        VertexFormat::Float32 => (ScalarKind::Float, 1),
        VertexFormat::Float32x3 => (ScalarKind::Float, 3),
        VertexFormat::Float32x4 => (ScalarKind::Float, 4),
        VertexFormat::Sint32x2 => (ScalarKind::Sint, 2),
        VertexFormat::Uint32 => (ScalarKind::Uint, 1),
        VertexFormat::Uint8x4 => (ScalarKind::Uint, 4),
        other => panic!("add {other:?} to this list"),
    }
}
