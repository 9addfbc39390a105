struct host_sampler2D { float unit; };
struct host_samplerCUBE { float unit; bool cube; };
struct host_Texture2D { float unit; int flat; };
struct host_TextureCube { float unit; int2 cube; };
struct host_SamplerState { float unit; int3 state; };

static float host_one = 1;
static const float2x2 host_zero_float2x2 = {};
static const float3x3 host_zero_float3x3 = {};
static const float4x4 host_zero_float4x4 = {};

float4 host_flat(float unit, float2 place, float level)
{
    float2 steps = saturate(2.0 * place - 0.5) * (1.0 - saturate(level));
    return unit + steps.x * STEP0 + steps.y * STEP1 + saturate(level) * STEP2;
}

float4 host_cube(float unit, float3 way)
{
    float3 size = abs(way);
    float3 faces = float3(0, 2, 4) + float3(way < 0.0);
    return unit + (size.x > max(size.y, size.z) ? faces.x : size.y > size.z ? faces.y : faces.z) * STEP3;
}

// Only the lines below whose function is called are kept.
float4 host_tex2D(host_sampler2D s, float2 c) { return host_flat(s.unit, c, 0); }
float4 host_tex2Dbias(host_sampler2D s, float4 c) { return host_flat(s.unit, c.xy, 0); }
float4 host_tex2Dlod(host_sampler2D s, float4 c) { return host_flat(s.unit, c.xy, c.w); }
float4 host_texCUBE(host_samplerCUBE s, float3 c) { return host_cube(s.unit, c); }
float4 host_texCUBEbias(host_samplerCUBE s, float4 c) { return host_cube(s.unit, c.xyz); }
float4 host_texCUBElod(host_samplerCUBE s, float4 c) { return host_cube(s.unit, c.xyz); }
float4 host_Sample(host_Texture2D t, host_SamplerState s, float2 c) { return host_flat(2 * t.unit - s.unit, c, 0); }
float4 host_Sample(host_TextureCube t, host_SamplerState s, float3 c) { return host_cube(2 * t.unit - s.unit, c); }
float4 host_SampleBias(host_Texture2D t, host_SamplerState s, float2 c, float b) { return host_flat(2 * t.unit - s.unit, c, 0); }
float4 host_SampleBias(host_TextureCube t, host_SamplerState s, float3 c, float b) { return host_cube(2 * t.unit - s.unit, c); }
float4 host_SampleLevel(host_Texture2D t, host_SamplerState s, float2 c, float l) { return host_flat(2 * t.unit - s.unit, c, l); }
float4 host_SampleLevel(host_TextureCube t, host_SamplerState s, float3 c, float l) { return host_cube(2 * t.unit - s.unit, c); }
float2 host_mul(float2 v, float2x2 m) { return v.x * m[0] + v.y * m[1]; }
float3 host_mul(float3 v, float3x3 m) { return v.x * m[0] + v.y * m[1] + v.z * m[2]; }
float4 host_mul(float4 v, float4x4 m) { return v.x * m[0] + v.y * m[1] + v.z * m[2] + v.w * m[3]; }
float2 host_mul(float2x2 m, float2 v) { return float2(dot(m[0], v), dot(m[1], v)); }
float3 host_mul(float3x3 m, float3 v) { return float3(dot(m[0], v), dot(m[1], v), dot(m[2], v)); }
float4 host_mul(float4x4 m, float4 v) { return float4(dot(m[0], v), dot(m[1], v), dot(m[2], v), dot(m[3], v)); }
float2x2 host_mul(float2x2 a, float2x2 b) { return float2x2(host_mul(a[0], b), host_mul(a[1], b)); }
float3x3 host_mul(float3x3 a, float3x3 b) { return float3x3(host_mul(a[0], b), host_mul(a[1], b), host_mul(a[2], b)); }
float4x4 host_mul(float4x4 a, float4x4 b) { return float4x4(host_mul(a[0], b), host_mul(a[1], b), host_mul(a[2], b), host_mul(a[3], b)); }
bool all(bool x) { return x; }
bool any(bool x) { return x; }
float normalize(float x) { return x * rsqrt(x * x); }
float reflect(float i, float n) { return i - 2 * n * i * n; }
float refract(float i, float n, float e) { float k = 1 - e * e * (1 - n * i * n * i); return k < 0 ? 0 : e * i - (e * n * i + sqrt(k)) * n; }
